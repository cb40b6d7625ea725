fftune_library(report SOURCES table.cpp LINKS fftune_model)
