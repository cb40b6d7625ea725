// Host code that makes cuFFTDx's workspaces for the worker, which loads it as a shared library. Include it after the
// descriptions `Forward` and `Inverse`.
#pragma once

#include <cstring>

template <class FFT>
cudaError_t write_handle(void* handle, size_t capacity) {
  static cudaError_t error = cudaSuccess;
  // Never freed: at exit, CUDA may be gone before the destructors of statics run.
  static auto* const workspace = new auto(cufftdx::make_workspace<FFT>(error));
  const typename FFT::workspace_type converted = *workspace;
  if (sizeof converted > capacity) return cudaErrorInvalidValue;
  std::memcpy(handle, &converted, sizeof converted);
  return error != cudaSuccess ? error : cudaDeviceSynchronize();
}

extern "C" cudaError_t make_workspaces(void* forward, void* inverse, size_t capacity) {
  const cudaError_t error = write_handle<Forward>(forward, capacity);
  return error != cudaSuccess ? error : write_handle<Inverse>(inverse, capacity);
}
