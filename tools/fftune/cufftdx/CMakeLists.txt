fftune_library(cufftdx SOURCES database.cpp install.cpp reorder.cpp LINKS fftune_records)
