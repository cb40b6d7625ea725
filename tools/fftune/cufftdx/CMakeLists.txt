fftune_library(cufftdx SOURCES database.cpp install.cpp LINKS fftune_records)
