cmake_minimum_required(VERSION 3.22)
project(fftune VERSION 2.0.0 DESCRIPTION "An autotuner for GPU block FFTs" LANGUAGES CXX)

option(FFTUNE_BUILD_TOOL "Build the fftune command" ${PROJECT_IS_TOP_LEVEL})
option(FFTUNE_BUILD_PYTHON "Build the extension of the Python module, with the tool" OFF)
option(FFTUNE_BUILD_TESTS "Build the tests and examples" OFF)
option(FFTUNE_INSTALL "Define the install rules" ${PROJECT_IS_TOP_LEVEL})
option(FFTUNE_WERROR "Treat warnings as errors" OFF)
set(FFTUNE_CUFFTDX_INCLUDE "" CACHE PATH "A folder with cufftdx.hpp, for the tests that compare with cuFFTDx")
set(FFTUNE_OLDEST_CUFFTDX_INCLUDE "" CACHE PATH "The same of an old release, for the tests of its record layout")
set(FFTUNE_LIBMATHDX "" CACHE PATH "An install of libmathdx, for the tests of cuFFTDx 1.8")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(GNUInstallDirs)
include(cmake/emit_database.cmake)

add_library(fftune_warnings INTERFACE)
target_compile_options(fftune_warnings INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${FFTUNE_WERROR}>:-Werror>>)

add_subdirectory(kernels)

if(FFTUNE_BUILD_TOOL)
  add_subdirectory(tools/fftune)
endif()

if(FFTUNE_INSTALL)
  include(cmake/install.cmake)
endif()

if(FFTUNE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
