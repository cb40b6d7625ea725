# NVSHMEM's host library, as NVSHMEM::host. NVSHMEM_ROOT names an install, or a wheel's folder nvidia/nvshmem.
find_path(NVSHMEM_INCLUDE_DIR nvshmem_host.h PATH_SUFFIXES nvshmem_${CUDAToolkit_VERSION_MAJOR})
# Older wheels have only the name with the version.
find_library(NVSHMEM_LIBRARY NAMES nvshmem_host libnvshmem_host.so.3 PATH_SUFFIXES nvshmem/${CUDAToolkit_VERSION_MAJOR})

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(NVSHMEM REQUIRED_VARS NVSHMEM_LIBRARY NVSHMEM_INCLUDE_DIR)
if(NVSHMEM_FOUND)
  add_library(NVSHMEM::host INTERFACE IMPORTED)
  target_include_directories(NVSHMEM::host INTERFACE ${NVSHMEM_INCLUDE_DIR})
  target_link_libraries(NVSHMEM::host INTERFACE ${NVSHMEM_LIBRARY} CUDA::toolkit)
  # CUDA 13 keeps the libcu++ that NVSHMEM's headers include in a folder that only nvcc knows.
  find_path(NVSHMEM_CCCL_DIR cuda/std/tuple HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
  if(NVSHMEM_CCCL_DIR)
    target_include_directories(NVSHMEM::host INTERFACE ${NVSHMEM_CCCL_DIR})
  endif()
endif()
