fftune_library(rank SOURCES order.cpp rank.cpp ranked.cpp record.cpp score.cpp selection.cpp LINKS fftune_store)
