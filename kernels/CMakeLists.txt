add_library(fftune_kernels INTERFACE)
add_library(fftune::kernels ALIAS fftune_kernels)
target_compile_features(fftune_kernels INTERFACE cxx_std_17)
target_include_directories(fftune_kernels INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
