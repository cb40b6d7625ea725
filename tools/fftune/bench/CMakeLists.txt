fftune_library(bench SOURCES bench.cpp comparison.cpp contenders.cpp heat.cpp output.cpp LINKS fftune_sweep)
