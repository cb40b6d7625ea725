fftune_library(records SOURCES native_reader.cpp native_writer.cpp output_folder.cpp record_file.cpp LINKS fftune_rank)
