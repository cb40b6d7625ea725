fftune_library(model SOURCES measurement.cpp names.cpp problem.cpp quantities.cpp text.cpp)
