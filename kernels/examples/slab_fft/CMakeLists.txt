# Builds alone, or with fftune's tests. A program whose library is missing is left out.
cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(SLAB_FFT_SM 900 CACHE STRING "The SM to build for")
  math(EXPR CMAKE_CUDA_ARCHITECTURES "${SLAB_FFT_SM} / 10")
  project(slab_fft LANGUAGES CXX CUDA)
  add_subdirectory(../../.. fftune)
  find_package(CUDAToolkit 12 REQUIRED)
else()
  set(SLAB_FFT_SM ${FFTUNE_TEST_SM})
endif()

set(SLAB_FFT_LENGTHS "60;256;512" CACHE STRING "The lengths that an axis may have")
set(SLAB_FFT_SHAPES "16x16" CACHE STRING "Block shapes to try beside the records' own, as EPTxFFTS")
set(SLAB_FFT_RECORDS "" CACHE PATH "A folder from `fftune emit --workload transpose`, in place of the shipped records")

list(JOIN SLAB_FFT_LENGTHS ", " lengths)
list(TRANSFORM SLAB_FFT_SHAPES REPLACE "^([0-9]+)x([0-9]+)$" "Shape<\\1, \\2>" OUTPUT_VARIABLE shapes)
list(JOIN shapes ", " shapes)
configure_file(slab_settings.hpp.in slab_settings.hpp @ONLY)
if(SLAB_FFT_RECORDS AND NOT EXISTS ${SLAB_FFT_RECORDS}/fftune_database.hpp.inc)
  message(FATAL_ERROR "SLAB_FFT_RECORDS: ${SLAB_FFT_RECORDS} has no fftune_database.hpp.inc")
endif()

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR}/cmake)
find_package(SHMEM)
find_package(NVSHMEM)
find_package(CUFFTMP)

add_library(slab_decomposition STATIC decomposition.cpp)
target_include_directories(slab_decomposition PUBLIC . ../..)
target_link_libraries(slab_decomposition PUBLIC fftune::kernels fftune_warnings)

# Each program brings its own cuFFT, since cuFFTMp has a copy of it.
add_library(slab_support STATIC reference.cu support.cpp)
target_link_libraries(slab_support PUBLIC slab_decomposition CUDA::cudart_static)

add_library(slab_fft STATIC EXCLUDE_FROM_ALL block_shapes.cu launches.cpp main.cpp plan.cpp slab_fft.cpp)
target_include_directories(slab_fft BEFORE PRIVATE ${SLAB_FFT_RECORDS} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(slab_fft PUBLIC slab_support CUDA::cufft)

add_library(slab_xt STATIC baselines/xt_fft.cpp)
target_link_libraries(slab_xt PUBLIC slab_support CUDA::cufft)
add_executable(slab_fft_cufftxt baselines/cufftxt.cpp)
target_link_libraries(slab_fft_cufftxt PRIVATE slab_xt)

if(SHMEM_FOUND)
  add_library(slab_shmem_exchange STATIC transports/shmem_exchange.cpp)
  target_link_libraries(slab_shmem_exchange PUBLIC slab_decomposition PRIVATE SHMEM::shmem)
  add_executable(slab_fft_openshmem transports/openshmem.cpp)
  target_link_libraries(slab_fft_openshmem PRIVATE slab_fft slab_shmem_exchange)
endif()

if(NVSHMEM_FOUND)
  add_executable(slab_fft_nvshmem transports/nvshmem.cpp)
  target_link_libraries(slab_fft_nvshmem PRIVATE slab_fft NVSHMEM::host)
endif()

if(NVSHMEM_FOUND AND CUFFTMP_FOUND)
  add_executable(slab_fft_cufftmp baselines/cufftmp.cpp transports/nvshmem.cpp)
  # cuFFTMp is first, since its cufft.h must come before the toolkit's.
  target_link_libraries(slab_fft_cufftmp PRIVATE CUFFTMP::cufftmp slab_support NVSHMEM::host)
endif()
