# A user's project. It gets fftune from FFTUNE_URL if that is set, and else from an install.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(FFTUNE_URL)
  include(FetchContent)
  FetchContent_Declare(fftune GIT_REPOSITORY ${FFTUNE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(fftune)
else()
  find_package(fftune 1.0 REQUIRED)
endif()

add_executable(shipped bytes.cpp)
target_link_libraries(shipped PRIVATE fftune::compat)

fftune_emit_database(my_kernels SMEM_CAP "${CAP}" STRICT NO_SHIPPED MEASUREMENTS "${MEASUREMENTS}")
add_executable(capped bytes.cpp)
target_link_libraries(capped PRIVATE my_kernels)
