fftune_library(diff SOURCES diff.cpp side.cpp LINKS fftune_cufftdx)
