fftune_library(model
  SOURCES config_parser.cpp description.cpp json.cpp measurement.cpp names.cpp problem.cpp quantities.cpp refusal.cpp
          shard.cpp text.cpp tokens.cpp)
