fftune_library(emit SOURCES emit.cpp probe.cpp reordered_records.cpp tuned_headers.cpp LINKS fftune_cufftdx)
