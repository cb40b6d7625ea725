# The wheel's part that is not Python: an ordinary install, inside the package's folder, with its libraries beside it.
cmake_minimum_required(VERSION 3.22)
project(fftune_wheel LANGUAGES CXX)

if(DEFINED ENV{FFTUNE_FINISHED_BUILD})
  install(SCRIPT "$ENV{FFTUNE_FINISHED_BUILD}/cmake_install.cmake")
else()
  include(cmake/pip_toolkit.cmake)
  set(FFTUNE_BUILD_TOOL ON CACHE BOOL "")
  set(FFTUNE_INSTALL ON CACHE BOOL "")
  add_subdirectory(.. tool)
endif()

find_program(FFTUNE_PATCHELF patchelf REQUIRED)
install(CODE "set(patchelf [[${FFTUNE_PATCHELF}]])")
install(SCRIPT cmake/bundle.cmake)
