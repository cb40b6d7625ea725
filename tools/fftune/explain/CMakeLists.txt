fftune_library(explain
  SOURCES cufftdx.cpp explain.cpp native.cpp nearest.cpp program_output.cpp remembered_sm.cpp timed_program.cpp user_kernel.cpp
  LINKS fftune_backend fftune_checks fftune_cufftdx fftune_report)
