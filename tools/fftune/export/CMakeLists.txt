fftune_library(export SOURCES csv.cpp groups.cpp t4.cpp LINKS fftune_rank fftune_store)
