# cuFFTMp, as CUFFTMP::cufftmp. CUFFTMP_ROOT names an install, or a wheel's folder nvidia/cufftmp.
find_path(CUFFTMP_INCLUDE_DIR cufftMp.h PATH_SUFFIXES cufftmp cu${CUDAToolkit_VERSION_MAJOR}/include)
find_library(CUFFTMP_LIBRARY NAMES cufftMp libcufftMp.so.12 libcufftMp.so.11
             PATH_SUFFIXES cu${CUDAToolkit_VERSION_MAJOR}/lib)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(CUFFTMP REQUIRED_VARS CUFFTMP_LIBRARY CUFFTMP_INCLUDE_DIR)
if(CUFFTMP_FOUND)
  add_library(CUFFTMP::cufftmp INTERFACE IMPORTED)
  target_include_directories(CUFFTMP::cufftmp INTERFACE ${CUFFTMP_INCLUDE_DIR})
  target_link_libraries(CUFFTMP::cufftmp INTERFACE ${CUFFTMP_LIBRARY})
endif()
