#include "runtime/kernel.hpp"

#include <fftune/plan/architecture.hpp>

#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool::gpu {
namespace {

class LaunchConfig {
 public:
  LaunchConfig(const LaunchShape& shape, const Extent& grid, CUstream stream, bool starts_early = false)
      : config_{.gridDimX = grid[0],
                .gridDimY = grid[1],
                .gridDimZ = grid[2],
                .blockDimX = shape.block[0],
                .blockDimY = shape.block[1],
                .blockDimZ = shape.block[2],
                .sharedMemBytes = shape.shared_bytes,
                .hStream = stream,
                .attrs = attributes_.data(),
                .numAttrs = 0} {
    if (blocks_in_cluster(shape) > 1)
      add(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION).clusterDim = {shape.cluster[0], shape.cluster[1], shape.cluster[2]};
    if (starts_early)
      add(CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION).programmaticStreamSerializationAllowed = 1;
  }

  LaunchConfig(const LaunchConfig&) = delete;
  LaunchConfig& operator=(const LaunchConfig&) = delete;

  const CUlaunchConfig* get() const { return &config_; }

 private:
  CUlaunchAttributeValue& add(CUlaunchAttributeID id) {
    CUlaunchAttribute& attribute = attributes_.at(config_.numAttrs++);
    attribute.id = id;
    return attribute.value;
  }

  std::array<CUlaunchAttribute, 2> attributes_{};
  CUlaunchConfig config_;
};

/// Whether the driver found the request beyond the GPU. Other errors are thrown.
bool is_refusal(CUresult result) {
  if (result == CUDA_ERROR_INVALID_VALUE || result == CUDA_ERROR_INVALID_CLUSTER_SIZE ||
      result == CUDA_ERROR_NOT_SUPPORTED) {
    return true;
  }
  check(result);
  return false;
}

}  // namespace

Module::Module(const std::string& cubin_file) : handle_(nullptr, driver().cuModuleUnload) {
  constexpr size_t kLargestCubin = size_t{1} << 30;
  CUmodule loaded = nullptr;
  check(driver().cuModuleLoadData(&loaded, read_file(cubin_file, kLargestCubin).data()));
  handle_.reset(loaded);
}

CUfunction Module::function(const std::string& symbol) const {
  CUfunction found = nullptr;
  check(driver().cuModuleGetFunction(&found, handle_.get(), symbol.c_str()));
  return found;
}

Kernel::Kernel(CUfunction function, const LaunchShape& shape) : function_(function), shape_(shape) {
  if (is_refusal(driver().cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                             static_cast<int>(shape.shared_bytes)))) {
    throw answer_is_no("this GPU does not allow a block {} bytes of shared memory", shape.block_bytes());
  }
  check(driver().cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_per_sm_, function,
                                                             static_cast<int>(shape.threads()), shape.shared_bytes));
  if (blocks_per_sm_ == 0) {
    throw answer_is_no(
        "an SM of this GPU cannot hold a block of {} threads with its registers and {} bytes of shared memory",
        shape.threads(), shape.block_bytes());
  }
  if (blocks_in_cluster(shape) > 1) admit_clusters();
}

void Kernel::admit_clusters() const {
  const unsigned blocks = blocks_in_cluster(shape_);
  const bool is_portable = blocks <= plan::kPortableBlocksPerCluster;
  const LaunchConfig one_cluster(shape_, shape_.cluster, nullptr);
  int clusters = 0;
  if (is_portable ||
      !is_refusal(driver().cuFuncSetAttribute(function_, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1))) {
    if (!is_refusal(driver().cuOccupancyMaxActiveClusters(&clusters, function_, one_cluster.get())) && clusters > 0)
      return;
  }
  throw answer_is_no("this GPU cannot hold a cluster of {} blocks with {} bytes of shared memory each; {}", blocks,
                     shape_.block_bytes(),
                     is_portable ? "a MIG slice or a share under MPS may have too few SMs"
                                 : fmt::format("only {} blocks are portable", plan::kPortableBlocksPerCluster));
}

void Kernel::launch(const Extent& grid, std::span<void*> parameters, CUstream stream, bool starts_early) const {
  const LaunchConfig config(shape_, grid, stream, starts_early);
  check(driver().cuLaunchKernelEx(config.get(), function_, parameters.data(), nullptr));
}

}  // namespace fftune::tool::gpu
