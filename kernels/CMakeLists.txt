# fftune::kernels has <fftune/fft.hpp>. fftune::compat adds <cufftdx.hpp>, for code written against cuFFTDx.
function(fftune_headers name folder)
  add_library(fftune_${name} INTERFACE)
  add_library(fftune::${name} ALIAS fftune_${name})
  set_target_properties(fftune_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(fftune_${name} INTERFACE cxx_std_17)
  target_include_directories(fftune_${name} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${folder}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/fftune/kernels/${folder}>)
endfunction()

fftune_headers(kernels include)
fftune_headers(compat compat)
target_link_libraries(fftune_compat INTERFACE fftune_kernels)
