// The CUDA driver, which is all that loading and launching need of CUDA.
#pragma once

#include <cuda.h>

#include <string>

namespace fftune::tool::gpu {

/// As CUDA 12.0 declares it. Throws if there is no driver, or it is older.
void* driver_function(const char* name);

#define FFTUNE_DRIVER_FUNCTION(name) \
  decltype(::name)* name = reinterpret_cast<decltype(::name)*>(driver_function(#name))

struct Driver {
  FFTUNE_DRIVER_FUNCTION(cuCtxGetCurrent);
  FFTUNE_DRIVER_FUNCTION(cuCtxGetDevice);
  FFTUNE_DRIVER_FUNCTION(cuCtxSetCurrent);
  FFTUNE_DRIVER_FUNCTION(cuCtxSynchronize);
  FFTUNE_DRIVER_FUNCTION(cuDeviceGet);
  FFTUNE_DRIVER_FUNCTION(cuDeviceGetAttribute);
  FFTUNE_DRIVER_FUNCTION(cuDeviceGetCount);
  FFTUNE_DRIVER_FUNCTION(cuDeviceGetName);
  FFTUNE_DRIVER_FUNCTION(cuDeviceGetUuid);
  FFTUNE_DRIVER_FUNCTION(cuDevicePrimaryCtxRetain);
  FFTUNE_DRIVER_FUNCTION(cuDriverGetVersion);
  FFTUNE_DRIVER_FUNCTION(cuEventCreate);
  FFTUNE_DRIVER_FUNCTION(cuEventDestroy);
  FFTUNE_DRIVER_FUNCTION(cuEventElapsedTime);
  FFTUNE_DRIVER_FUNCTION(cuEventRecord);
  FFTUNE_DRIVER_FUNCTION(cuEventSynchronize);
  FFTUNE_DRIVER_FUNCTION(cuFuncSetAttribute);
  FFTUNE_DRIVER_FUNCTION(cuGetErrorString);
  FFTUNE_DRIVER_FUNCTION(cuInit);
  FFTUNE_DRIVER_FUNCTION(cuLaunchKernel);
  FFTUNE_DRIVER_FUNCTION(cuLaunchKernelEx);
  FFTUNE_DRIVER_FUNCTION(cuMemAlloc);
  FFTUNE_DRIVER_FUNCTION(cuMemFree);
  FFTUNE_DRIVER_FUNCTION(cuMemGetInfo);
  FFTUNE_DRIVER_FUNCTION(cuMemcpyDtoH);
  FFTUNE_DRIVER_FUNCTION(cuMemcpyHtoD);
  FFTUNE_DRIVER_FUNCTION(cuMemcpy);
  FFTUNE_DRIVER_FUNCTION(cuMemcpy2DUnaligned);
  FFTUNE_DRIVER_FUNCTION(cuMemcpyDtoDAsync);
  FFTUNE_DRIVER_FUNCTION(cuMemcpyHtoDAsync);
  FFTUNE_DRIVER_FUNCTION(cuMemsetD8Async);
  FFTUNE_DRIVER_FUNCTION(cuModuleGetFunction);
  FFTUNE_DRIVER_FUNCTION(cuModuleGetGlobal);
  FFTUNE_DRIVER_FUNCTION(cuModuleLoadData);
  FFTUNE_DRIVER_FUNCTION(cuModuleLoadDataEx);
  FFTUNE_DRIVER_FUNCTION(cuModuleUnload);
  FFTUNE_DRIVER_FUNCTION(cuOccupancyMaxActiveBlocksPerMultiprocessor);
  FFTUNE_DRIVER_FUNCTION(cuOccupancyMaxActiveClusters);
  FFTUNE_DRIVER_FUNCTION(cuStreamCreate);
  FFTUNE_DRIVER_FUNCTION(cuStreamDestroy);
  FFTUNE_DRIVER_FUNCTION(cuStreamIsCapturing);
  FFTUNE_DRIVER_FUNCTION(cuStreamSynchronize);
  FFTUNE_DRIVER_FUNCTION(cuThreadExchangeStreamCaptureMode);
};

#undef FFTUNE_DRIVER_FUNCTION

const Driver& driver();

std::string describe_result(CUresult result);

/// Throws a `KernelFault` for an error that a kernel or its launch can cause. Any other is the machine's, also one that
/// a later driver adds.
void check(CUresult result);

}  // namespace fftune::tool::gpu
