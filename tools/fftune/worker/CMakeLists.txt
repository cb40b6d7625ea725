include(${PROJECT_SOURCE_DIR}/cmake/toolkit.cmake)
find_package(benchmark REQUIRED)

# All that fftune itself links of this folder. It is free of CUDA.
fftune_library(protocol SOURCES arguments.cpp cache_folder.cpp channel.cpp compiler_log.cpp protocol.cpp serve.cpp
               LINKS fftune_system)

# The worker's logic, which needs no GPU. Of CUDA it uses only the host's half-precision conversions.
fftune_library(checks SOURCES cache.cpp cubin.cpp exercise.cpp grid.cpp numbers.cpp reference.cpp turns.cpp
                              user_data.cpp
               LINKS fftune_protocol)
target_include_directories(fftune_checks SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})

list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit_include_folder)
configure_file(built_toolkit.hpp.in ${PROJECT_BINARY_DIR}/configured/worker/built_toolkit.hpp @ONLY)

add_executable(fftune-worker
  compile.cpp
  gpu/bench.cpp
  gpu/checkup.cpp
  gpu/clocks.cpp
  gpu/cufft_plan.cpp
  gpu/driver.cpp
  gpu/kernel.cpp
  gpu/peer_trial.cpp
  gpu/rows.cpp
  gpu/runtime.cpp
  gpu/trial.cpp
  gpu/user_trials.cpp
  gpu/workbench.cpp
  gpu/workspaces.cpp
  main.cpp
  toolkit.cpp
)
target_link_libraries(fftune-worker PRIVATE
  CUDA::cudart CUDA::cufft CUDA::nvrtc ${CMAKE_DL_LIBS} benchmark::benchmark fftune_checks)
# Each file would parse CUDA's headers again, so they compile as one.
set_target_properties(fftune-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD ON
                                               UNITY_BUILD_BATCH_SIZE 0 INSTALL_RPATH ${CUDAToolkit_LIBRARY_DIR})
target_precompile_headers(fftune-worker REUSE_FROM fftune_common)

# NVRTC allocates so often that a faster malloc saves an eighth of a sweep.
find_library(FFTUNE_JEMALLOC jemalloc)
if(FFTUNE_JEMALLOC)
  target_link_libraries(fftune-worker PRIVATE ${FFTUNE_JEMALLOC})
endif()

find_path(FFTUNE_VKFFT_INCLUDE vkFFT.h PATH_SUFFIXES VkFFT)
if(FFTUNE_VKFFT_INCLUDE)
  find_package(Threads REQUIRED)
  # VkFFT is a code generator of 30000 lines. Optimising it would slow the build, and speed up none of its kernels.
  add_library(fftune_vkfft OBJECT gpu/vkfft_plan.cpp)
  set_target_properties(fftune_vkfft PROPERTIES UNITY_BUILD OFF)
  target_compile_options(fftune_vkfft PRIVATE -O0)
  target_include_directories(fftune_vkfft SYSTEM PRIVATE ${FFTUNE_VKFFT_INCLUDE})
  target_link_libraries(fftune_vkfft PUBLIC fftune_common CUDA::toolkit Threads::Threads)
  target_link_libraries(fftune-worker PRIVATE fftune_vkfft)
else()
  target_sources(fftune-worker PRIVATE gpu/vkfft_absent.cpp)
endif()
