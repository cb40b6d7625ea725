// Launches a kernel that runs a Cluster() description:
//
//   cudaError_t error = launch_clusters<FFT>(kernel, transforms, stream, data);
#pragma once

#include <cuda_runtime_api.h>

#include "../interface/traits.hpp"

namespace fftune_impl {
namespace host {

template <class T>
struct Exactly {
  using type = T;
};

/// Code for an older architecture can run on a GPU with clusters, but has a trap in place of each use of them.
inline cudaError_t require_cluster_code(const void* kernel) {
  cudaFuncAttributes attributes{};
  if (const cudaError_t error = cudaFuncGetAttributes(&attributes, kernel); error != cudaSuccess) return error;
  const bool has_clusters = 10 * attributes.ptxVersion >= static_cast<int>(plan::kOldestClusterSm);
  return has_clusters ? cudaSuccess : cudaErrorNoKernelImageForDevice;
}

/// A part of a GPU, as under MIG, may not hold even a portable cluster.
inline cudaError_t require_room_for_cluster(const void* kernel, const cudaLaunchConfig_t& config) {
  int clusters = 0;
  if (const cudaError_t error = cudaOccupancyMaxActiveClusters(&clusters, kernel, &config); error != cudaSuccess)
    return error;
  return clusters > 0 ? cudaSuccess : cudaErrorInvalidClusterSize;
}

}  // namespace host

/// Runs `clusters` clusters of FFT::blocks_per_fft blocks, so blockIdx.x / FFT::blocks_per_fft is a block's cluster. It
/// first allows the kernel the shared memory and the size of cluster that it needs. A Block() description gets clusters
/// of one block, on any SM. A cluster's kernel is not launched if it was not compiled for sm_90 or later, or the device
/// has no room for it.
template <class FFT, class... Parameters>
cudaError_t launch_clusters(void (*kernel)(Parameters...), unsigned clusters, cudaStream_t stream,
                            typename host::Exactly<Parameters>::type... arguments) {
  constexpr unsigned kBlocks = FFT::blocks_per_fft;
  constexpr unsigned kMostGridBlocks = 0x7FFFFFFF;
  if (clusters > kMostGridBlocks / kBlocks) return cudaErrorInvalidConfiguration;
  const auto* const function = reinterpret_cast<const void*>(kernel);
  cudaError_t error = kBlocks > 1 ? host::require_cluster_code(function) : cudaSuccess;
  if (error == cudaSuccess) {
    error = cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize, FFT::shared_memory_size);
  }
  if (error == cudaSuccess && kBlocks > plan::kPortableBlocksPerCluster) {
    error = cudaFuncSetAttribute(function, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  }
  if (error != cudaSuccess) return error;

  cudaLaunchAttribute cluster{};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {kBlocks, 1, 1};
  constexpr dim3 kBlock = FFT::block_dim;
  const cudaLaunchConfig_t config{dim3(clusters * kBlocks), kBlock, FFT::shared_memory_size, stream, &cluster,
                                  kBlocks > 1 ? 1U : 0U};
  if (kBlocks > 1) error = host::require_room_for_cluster(function, config);
  void* pointers[] = {&arguments..., nullptr};
  return error == cudaSuccess ? cudaLaunchKernelExC(&config, function, pointers) : error;
}

}  // namespace fftune_impl
