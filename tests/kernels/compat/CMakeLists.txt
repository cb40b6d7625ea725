add_executable(compat_header_tests header_test.cpp)
target_include_directories(compat_header_tests PRIVATE ${PROJECT_SOURCE_DIR}/kernels/compat)
target_link_libraries(compat_header_tests PRIVATE fftune_warnings GTest::gtest_main)
add_test(NAME kernels.compat_header COMMAND compat_header_tests --gtest_brief=1)

# This reads cuFFTDx's records with the tool's reader.
if(FFTUNE_BUILD_TOOL)
  add_executable(compat_limits_tests limits_test.cpp)
  target_link_libraries(compat_limits_tests PRIVATE kernel_test_support fftune_cufftdx GTest::gtest_main)
  target_compile_definitions(compat_limits_tests PRIVATE CUFFTDX_INCLUDE="${FFTUNE_CUFFTDX_INCLUDE}")
  target_compile_options(compat_limits_tests PRIVATE -O2)
  add_test(NAME kernels.compat_limits COMMAND compat_limits_tests --gtest_brief=1)
  set_tests_properties(kernels.compat_limits PROPERTIES SKIP_REGULAR_EXPRESSION "no cuFFTDx")
endif()
