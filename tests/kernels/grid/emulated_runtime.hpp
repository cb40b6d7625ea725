// Stands in for the CUDA runtime, and runs each launch on the emulator at once.
#pragma once

#include <cuda_runtime_api.h>

#include <vector>

#include "../support/emulated_grid.hpp"

namespace fftune::test {

struct EmulatedRuntime {
  EmulatedGpu gpu;
  int ptx_version = 90;
  unsigned largest_cluster = 16;
  cudaError_t refusal = cudaErrorInvalidClusterSize;  ///< where that is 0
  cudaError_t last_error = cudaSuccess;
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;

  struct Launch {
    unsigned blocks;
    unsigned cluster_blocks;
    cudaStream_t stream;
    bool starts_early;
  };

  std::vector<Launch> launches;
  unsigned skipped_launches = 0;  ///< so many of the first are only counted
  unsigned memsets = 0;
  std::map<const void*, int> allowed_bytes;  ///< of each kernel
};

/// A launch that has a fault throws it.
EmulatedRuntime& runtime();

}  // namespace fftune::test
