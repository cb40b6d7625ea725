add_library(emulated_rank STATIC emulated_rank.cpp)
target_link_libraries(emulated_rank PUBLIC
  slab_decomposition kernel_test_support CUDA::toolkit GTest::gmock_main ${FFTW_LONG_DOUBLE})

add_executable(slab_tests decomposition_test.cpp transpose_test.cpp)
target_link_libraries(slab_tests PRIVATE emulated_rank)
add_test(NAME slab.emulated COMMAND slab_tests --gtest_brief=1)

add_test(NAME slab.finds_hpe_shmem
         COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_SOURCE_DIR}/find_shmem -B find_shmem -G ${CMAKE_GENERATOR})

# Ranks may outnumber the cores and the GPUs, and stay on this machine. Open MPI 4.1 crashes at exit with osc rdma.
set(environment
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_osc=^rdma
  UCX_TLS=self,sm NVSHMEM_BOOTSTRAP=MPI NVSHMEM_REMOTE_TRANSPORT=none)

function(slab_test name)
  add_test(NAME slab.${name} COMMAND ${ARGN})
  set_tests_properties(slab.${name} PROPERTIES
                       ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "no GPU;not found by CMake" TIMEOUT 120)
endfunction()

# slab_tests_on(<ranks> <name> <launcher> <target> <arguments>...)
function(slab_tests_on counts name launcher target)
  if(NOT TARGET ${target} OR NOT launcher)
    slab_test(${name} ${CMAKE_COMMAND} -E echo "its library or launcher was not found by CMake")
    return()
  endif()
  foreach(ranks ${counts})
    slab_test(${name}_on_${ranks} ${launcher} -np ${ranks} $<TARGET_FILE:${target}> ${ARGN})
  endforeach()
endfunction()

if(TARGET slab_shmem_exchange)
  add_executable(shmem_tests shmem_test.cpp)
  target_link_libraries(shmem_tests PRIVATE emulated_rank slab_shmem_exchange)
endif()
slab_tests_on("1;2;4" cpu_openshmem ${SHMEM_LAUNCHER} shmem_tests --gtest_brief=1)

find_program(FFTUNE_MPIRUN mpirun)
list(GET SLAB_FFT_LENGTHS 0 short)
list(GET SLAB_FFT_LENGTHS -1 long)
slab_tests_on("1;2;4" gpu_openshmem ${SHMEM_LAUNCHER} slab_fft_openshmem ${short}x${short}x${long})
slab_tests_on("1;2;4" gpu_nvshmem ${FFTUNE_MPIRUN} slab_fft_nvshmem ${short}x${short}x${long})
slab_tests_on(1 gpu_cufftmp ${FFTUNE_MPIRUN} slab_fft_cufftmp 256)

add_executable(xt_tests xt_test.cpp)
target_link_libraries(xt_tests PRIVATE slab_xt GTest::gtest_main)
slab_test(gpu_cufftxt_1d xt_tests)
slab_test(gpu_cufftxt_3d slab_fft_cufftxt 256 0 0)
