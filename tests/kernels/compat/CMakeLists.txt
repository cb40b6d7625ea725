add_executable(compat_header_tests header_test.cpp values_test.cpp)
target_include_directories(compat_header_tests PRIVATE ${PROJECT_SOURCE_DIR}/kernels/compat)
target_link_libraries(compat_header_tests PRIVATE fftune_warnings GTest::gtest_main)
add_test(NAME kernels.compat_header COMMAND compat_header_tests --gtest_brief=1)

add_executable(compat_selection_tests selection_test.cpp)
target_link_libraries(compat_selection_tests PRIVATE kernel_test_support GTest::gtest_main)
target_compile_options(compat_selection_tests PRIVATE -O1)
add_test(NAME kernels.compat_selection COMMAND compat_selection_tests --gtest_brief=1)

set(idioms ${CMAKE_CUDA_COMPILER} -std=c++17 -Werror=all-warnings -I${PROJECT_SOURCE_DIR}/kernels/compat
           ${CMAKE_CURRENT_SOURCE_DIR}/idioms.cu)
add_test(NAME kernels.compat_idioms
  COMMAND ${idioms} -G -dc -gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=sm_90 -o idioms.o)

foreach(feature RUNTIME_DATABASE CUFFT_DEPENDENCY)
  add_test(NAME kernels.compat_refuses.${feature}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/../interface/expect_refusal "remove CUFFTDX_ENABLE_${feature}"
            ${CMAKE_CXX_COMPILER} -std=c++17 -fsyntax-only -DCUFFTDX_ENABLE_${feature}
            -I${PROJECT_SOURCE_DIR}/kernels/compat ${CMAKE_CURRENT_SOURCE_DIR}/lto_database.cpp)
endforeach()

add_test(NAME kernels.compat_forwards_each_header
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_headers ${CMAKE_CXX_COMPILER} ${PROJECT_SOURCE_DIR} ${FFTUNE_CUFFTDX_INCLUDE})

if(FFTUNE_CUFFTDX_INCLUDE)
  add_executable(compat_mathdx_values_tests values_beside_mathdx_test.cu)
  target_link_libraries(compat_mathdx_values_tests PRIVATE fftune::compat GTest::gtest_main)
  target_include_directories(compat_mathdx_values_tests SYSTEM PRIVATE ${FFTUNE_CUFFTDX_INCLUDE})
  add_test(NAME kernels.compat_values_beside_mathdx COMMAND compat_mathdx_values_tests --gtest_brief=1)
  add_test(NAME kernels.compat_idioms_beside_mathdx
    COMMAND ${idioms} -DWITH_MATHDX -isystem ${FFTUNE_CUFFTDX_INCLUDE} -arch=sm_90 -cubin -o idioms.cubin)
endif()

# The runtime loads cubins from 12.8 on.
if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
  list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_include)
  set(other_sm 1000)
  if(FFTUNE_TEST_SM EQUAL other_sm)
    set(other_sm 900)
  endif()
  math(EXPR other_architecture "${other_sm} / 10")

  add_executable(compat_gpu_tests every_operator.cu nvrtc_test.cpp on_gpu_test.cpp run_time_module.cpp)
  target_link_libraries(compat_gpu_tests PRIVATE gpu_test fftune::compat)
  target_compile_definitions(compat_gpu_tests PRIVATE
    SOURCE_DIR="${FFTUNE_TEST_SOURCE_DIR}" CUDA_INCLUDE="${cuda_include}" TEST_SM=${FFTUNE_TEST_SM}U OTHER_SM=${other_sm}U)
  set_target_properties(compat_gpu_tests PROPERTIES
    CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES};${other_architecture}-real" CUDA_SEPARABLE_COMPILATION ON)
  set(without_gpu "UnderNvrtc.*:*.TheDefaultTakesFewEnoughRegistersToLaunch")
  add_test(NAME kernels.compat_nvrtc COMMAND compat_gpu_tests --gtest_brief=1 --gtest_filter=${without_gpu})
  add_test(NAME kernels.compat_on_gpu COMMAND compat_gpu_tests --gtest_brief=1 --gtest_filter=-${without_gpu})
  set_tests_properties(kernels.compat_on_gpu PROPERTIES SKIP_REGULAR_EXPRESSION "no GPU")
endif()

add_executable(compat_trait_tests trait_table_test.cpp)
target_link_libraries(compat_trait_tests PRIVATE fftune_warnings GTest::gtest_main)
add_test(NAME kernels.compat_beside_cufftdx COMMAND compat_trait_tests --gtest_brief=1)
set_tests_properties(kernels.compat_beside_cufftdx PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED")
if(FFTUNE_CUFFTDX_INCLUDE)
  add_library(traits_of_cufftdx OBJECT trait_table_of_cufftdx.cu)
  target_include_directories(traits_of_cufftdx SYSTEM PRIVATE ${FFTUNE_CUFFTDX_INCLUDE})
  # The filter leaves out the code of every size, which the traits do not need and which is slow to read.
  target_compile_definitions(traits_of_cufftdx PRIVATE
    TABLE=of_cufftdx CUFFTDX_DISABLE_CUTLASS_DEPENDENCY CUFFTDX_DETAIL_MANUAL_IMPL_FILTER)
  target_compile_options(traits_of_cufftdx PRIVATE -O0)
  target_sources(compat_trait_tests PRIVATE trait_table.cpp)
  target_link_libraries(compat_trait_tests PRIVATE traits_of_cufftdx fftune::compat CUDA::toolkit)
  target_compile_definitions(compat_trait_tests PRIVATE TABLE=of_drop_in WITH_CUFFTDX)
  target_compile_options(compat_trait_tests PRIVATE -O0 -g0)
endif()

# This calls libmathdx as the tool does.
if(FFTUNE_BUILD_TOOL)
  add_executable(compat_libmathdx_tests libmathdx_test.cpp)
  target_link_libraries(compat_libmathdx_tests PRIVATE kernel_test_support fftune_core GTest::gtest_main)
  target_compile_definitions(compat_libmathdx_tests PRIVATE LIBMATHDX_FOLDER="${FFTUNE_LIBMATHDX}")
  target_compile_options(compat_libmathdx_tests PRIVATE -O1)
  add_test(NAME kernels.compat_beside_libmathdx COMMAND compat_libmathdx_tests --gtest_brief=1)
  set_tests_properties(kernels.compat_beside_libmathdx PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED")
endif()
