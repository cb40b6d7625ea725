fftune_library(rank SOURCES incumbents.cpp order.cpp rank.cpp ranked.cpp record.cpp score.cpp selection.cpp LINKS fftune_store)
