// The CUDA driver's functions, looked up on first use. Linking the driver would keep the worker from starting, and so
// from compiling, where there is none.
#pragma once

#include <cuda.h>

namespace fftune::tool::gpu {

/// Throws if the driver is too old to have it.
void* driver_function(const char* name);

#define FFTUNE_DRIVER_FUNCTION(name) \
  decltype(::name)* name = reinterpret_cast<decltype(::name)*>(driver_function(#name))

struct Driver {
  FFTUNE_DRIVER_FUNCTION(cuDeviceGetAttribute);
  FFTUNE_DRIVER_FUNCTION(cuFuncSetAttribute);
  FFTUNE_DRIVER_FUNCTION(cuLaunchKernel);
  FFTUNE_DRIVER_FUNCTION(cuLaunchKernelEx);
  FFTUNE_DRIVER_FUNCTION(cuMemcpyHtoDAsync);
  FFTUNE_DRIVER_FUNCTION(cuModuleGetFunction);
  FFTUNE_DRIVER_FUNCTION(cuModuleGetGlobal);
  FFTUNE_DRIVER_FUNCTION(cuModuleLoadData);
  FFTUNE_DRIVER_FUNCTION(cuModuleLoadDataEx);
  FFTUNE_DRIVER_FUNCTION(cuModuleUnload);
  FFTUNE_DRIVER_FUNCTION(cuOccupancyMaxActiveBlocksPerMultiprocessor);
};

#undef FFTUNE_DRIVER_FUNCTION

const Driver& driver();

}  // namespace fftune::tool::gpu
