#include "emulated_runtime.hpp"

#include <cuda.h>

#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "../support/fftw_dft.hpp"
#include "check.hpp"

namespace fftune::test {

EmulatedRuntime& runtime() {
  static EmulatedRuntime only;
  return only;
}

Signal reference_dft(const Signal& signal, const plan::Extents& extents, fft_direction direction) {
  return fftw_dft(signal, extents, direction);
}

namespace {

CUresult pointer_attributes(unsigned count, CUpointer_attribute* attributes, void** values, CUdeviceptr pointer) {
  for (const auto& [memory, bytes] : runtime().gpu.allocations) {
    const auto start = reinterpret_cast<CUdeviceptr>(memory);
    for (unsigned i = 0; i < count && pointer - start < bytes; ++i) {
      if (attributes[i] == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR) *static_cast<CUdeviceptr*>(values[i]) = start;
      if (attributes[i] == CU_POINTER_ATTRIBUTE_RANGE_SIZE) *static_cast<size_t*>(values[i]) = bytes;
    }
  }
  return CUDA_SUCCESS;
}

}  // namespace
}  // namespace fftune::test

using fftune::test::runtime;

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
const char* cudaGetErrorString(cudaError_t /*error*/) {
  return "an error of the emulated runtime";
}

cudaError_t cudaPeekAtLastError() {
  return runtime().last_error;
}

cudaError_t cudaGetLastError() {
  return std::exchange(runtime().last_error, cudaSuccess);
}

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  *memory = std::malloc(bytes + 1);
  runtime().gpu.allocations[*memory] = bytes;
  return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
  runtime().gpu.allocations.erase(memory);
  std::free(memory);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind /*kind*/) {
  std::copy_n(static_cast<const char*>(from), bytes, static_cast<char*>(to));
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t /*stream*/) {
  ++runtime().memsets;
  std::memset(to, value, bytes);
  return cudaSuccess;
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* symbol, void** function, unsigned /*version*/,
                                             unsigned long long /*flags*/,
                                             cudaDriverEntryPointQueryResult* /*result*/) {
  decltype(&cuPointerGetAttributes) query = fftune::test::pointer_attributes;
  *function = std::string(symbol) == "cuPointerGetAttributes" ? reinterpret_cast<void*>(query) : nullptr;
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* /*kernel*/) {
  attributes->ptxVersion = runtime().ptx_version;
  return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t /*stream*/, cudaStreamCaptureStatus* status) {
  *status = runtime().capture;
  return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) runtime().allowed_bytes[kernel] = value;
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveClusters(int* clusters, const void* /*kernel*/, const cudaLaunchConfig_t* config) {
  *clusters = static_cast<int>(runtime().largest_cluster / config->attrs[0].val.clusterDim.x);
  if (runtime().largest_cluster == 0) runtime().last_error = runtime().refusal;
  return runtime().last_error;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** parameters) {
  unsigned cluster = 1;
  bool starts_early = false;
  for (unsigned each = 0; each < config->numAttrs; ++each) {
    const cudaLaunchAttribute& attribute = config->attrs[each];
    if (attribute.id == cudaLaunchAttributeClusterDimension) cluster = attribute.val.clusterDim.x;
    if (attribute.id == cudaLaunchAttributeProgrammaticStreamSerialization) starts_early = true;
  }
  const auto bytes = static_cast<unsigned>(config->dynamicSmemBytes);
  if (static_cast<int>(bytes) > runtime().allowed_bytes.at(kernel) || cluster > std::max(runtime().largest_cluster, 1U))
    return cudaErrorInvalidValue;
  runtime().launches.push_back({config->gridDim.x, cluster, config->stream, starts_early});
  if (runtime().launches.size() <= runtime().skipped_launches) return cudaSuccess;
  const auto function = reinterpret_cast<void (*)(void**)>(const_cast<void*>(kernel));
  const auto fault = fftune::test::run_launch(runtime().gpu, {{config->blockDim.x}, bytes, {}, cluster},
                                              config->gridDim.x, [&] { function(parameters); });
  if (fault) throw std::runtime_error(*fault);
  return cudaSuccess;
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
