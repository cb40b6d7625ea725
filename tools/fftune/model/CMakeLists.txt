fftune_library(model SOURCES json.cpp measurement.cpp names.cpp problem.cpp quantities.cpp text.cpp)
