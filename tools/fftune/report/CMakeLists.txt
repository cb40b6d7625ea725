fftune_library(report SOURCES diff.cpp explanation_json.cpp explanation_text.cpp table.cpp LINKS fftune_diff)
