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

struct Kernel {
  const void* function;
  dim3 block;
  unsigned shared_bytes;
  unsigned cluster_blocks;

  /// Allows it its shared memory and its size of cluster, and says whether the current device can run it.
  cudaError_t admit(cudaStream_t stream) const {
    cudaError_t error = cluster_blocks > 1 ? require_code_for(plan::kOldestClusterSm) : cudaSuccess;
    if (error == cudaSuccess)
      error =
          cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(shared_bytes));
    if (error == cudaSuccess && cluster_blocks > plan::kPortableBlocksPerCluster)
      error = cudaFuncSetAttribute(function, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    return error == cudaSuccess && cluster_blocks > 1 ? require_room_for_cluster(stream) : error;
  }

  /// A kernel that `starts_early` must itself await the one before it.
  cudaError_t launch(unsigned blocks, cudaStream_t stream, void** parameters, bool starts_early = false) const {
    cudaLaunchAttribute attributes[2] = {};
    cudaLaunchConfig_t config = configured(blocks, stream, attributes[0]);
    if (starts_early) {
      attributes[config.numAttrs].id = cudaLaunchAttributeProgrammaticStreamSerialization;
      attributes[config.numAttrs++].val.programmaticStreamSerializationAllowed = 1;
    }
    return cudaLaunchKernelExC(&config, function, parameters);
  }

  /// Code for an older architecture can run on a newer GPU, without the instructions that it did not know.
  cudaError_t require_code_for(unsigned sm) const {
    cudaFuncAttributes attributes{};
    if (const cudaError_t error = cudaFuncGetAttributes(&attributes, function); error != cudaSuccess) return error;
    return 10 * attributes.ptxVersion >= static_cast<int>(sm) ? cudaSuccess : cudaErrorNoKernelImageForDevice;
  }

 private:
  cudaLaunchConfig_t configured(unsigned blocks, cudaStream_t stream, cudaLaunchAttribute& cluster) const {
    cluster.id = cudaLaunchAttributeClusterDimension;
    cluster.val.clusterDim = {cluster_blocks, 1, 1};
    return {dim3(blocks), block, shared_bytes, stream, &cluster, cluster_blocks > 1 ? 1U : 0U};
  }

  /// A part of a GPU, as under MIG, may not hold even a portable cluster.
  cudaError_t require_room_for_cluster(cudaStream_t stream) const {
    cudaLaunchAttribute cluster{};
    const cudaLaunchConfig_t config = configured(cluster_blocks, stream, cluster);
    int clusters = 0;
    if (const cudaError_t error = cudaOccupancyMaxActiveClusters(&clusters, function, &config); error != cudaSuccess)
      return error;
    return clusters > 0 ? cudaSuccess : cudaErrorInvalidClusterSize;
  }
};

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
  constexpr dim3 kBlock = FFT::block_dim;
  const host::Kernel launched{reinterpret_cast<const void*>(kernel), kBlock, FFT::shared_memory_size, kBlocks};
  void* pointers[] = {&arguments..., nullptr};
  const cudaError_t error = launched.admit(stream);
  return error == cudaSuccess ? launched.launch(clusters * kBlocks, stream, pointers) : error;
}

}  // namespace fftune_impl
