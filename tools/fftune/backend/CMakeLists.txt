fftune_library(backend
  SOURCES
    cufftdx/library.cpp
    cufftdx/space.cpp
    includes.cpp
    kernel_arguments.cpp
    kernel_file.cpp
    native/estimate.cpp
    native/exchanges.cpp
    native/library.cpp
    native/field.cpp
    native/space.cpp
    native/stages.cpp
    open_library.cpp
    program.cpp
    scope.cpp
    standard_headers.cpp
  LINKS fftune_cufftdx fftune_protocol)
