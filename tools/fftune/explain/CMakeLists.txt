fftune_library(explain
  SOURCES cufftdx.cpp explain.cpp native.cpp nearest.cpp user_kernel.cpp
  LINKS fftune_cufftdx fftune_report)
