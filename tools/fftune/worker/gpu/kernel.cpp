#include "worker/gpu/kernel.hpp"

#include "pool/serve.hpp"
#include "system/files.hpp"
#include "worker/gpu/driver.hpp"
#include "worker/gpu/runtime.hpp"

namespace fftune::tool::gpu {
namespace {

/// The runtime's error codes are the driver's.
void check_driver(CUresult result) {
  check(static_cast<cudaError_t>(result));
}

unsigned blocks_in_cluster(const LaunchShape& shape) {
  return shape.cluster[0] * shape.cluster[1] * shape.cluster[2];
}

LaunchShape shape_of(const Problem& problem, const Launch& launch) {
  const auto& [implementation, ffts_per_block] = launch.candidate;
  return {.block = {implementation.threads_per_fft, ffts_per_block / plan::implicit_batching(problem.precision), 1},
          .cluster = {implementation.blocks_per_fft(problem), 1, 1},
          .shared_bytes = launch.dynamic_shared_bytes};
}

}  // namespace

void Modules::Unload::operator()(CUmodule module) const {
  driver().cuModuleUnload(module);
}

CUfunction Modules::function(const Launch& launch) {
  auto& module = loaded_[launch.cubin];
  if (!module) {
    constexpr size_t kLargestCubin = size_t{1} << 30;
    CUmodule handle = nullptr;
    check_driver(driver().cuModuleLoadData(&handle, read_file(launch.cubin, kLargestCubin).data()));
    module.reset(handle);
  }
  CUfunction function = nullptr;
  check_driver(driver().cuModuleGetFunction(&function, module.get(), launch.symbol.c_str()));
  return function;
}

ShapedKernel::ShapedKernel(CUfunction function, const LaunchShape& shape) : function_(function), shape_(shape) {
  const auto set = [&](CUfunction_attribute attribute, unsigned value) {
    check_driver(driver().cuFuncSetAttribute(function, attribute, static_cast<int>(value)));
  };
  set(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shape.shared_bytes);
  if (blocks_in_cluster(shape) > plan::kPortableBlocksPerCluster)
    set(CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
}

void ShapedKernel::launch(Parameters& parameters) const {
  std::vector<void*> addresses;
  addresses.reserve(parameters.size());
  for (std::string& bytes : parameters) addresses.push_back(bytes.data());
  CUlaunchAttribute cluster{.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION};
  cluster.value.clusterDim = {shape_.cluster[0], shape_.cluster[1], shape_.cluster[2]};
  const CUlaunchConfig config{.gridDimX = shape_.grid[0],
                              .gridDimY = shape_.grid[1],
                              .gridDimZ = shape_.grid[2],
                              .blockDimX = shape_.block[0],
                              .blockDimY = shape_.block[1],
                              .blockDimZ = shape_.block[2],
                              .sharedMemBytes = shape_.shared_bytes,
                              .attrs = &cluster,
                              .numAttrs = blocks_in_cluster(shape_) > 1 ? 1U : 0U};
  check_driver(driver().cuLaunchKernelEx(&config, function_, addresses.data(), nullptr));
}

Kernel::Kernel(Modules& modules, const Problem& problem, const Launch& launch)
    : ShapedKernel(modules.function(launch), shape_of(problem, launch)) {}

unsigned Kernel::blocks_per_sm() const {
  int blocks = 0;
  check_driver(driver().cuOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks, function_, static_cast<int>(shape_.threads()), shape_.shared_bytes));
  if (blocks == 0) throw KernelFault("a block does not fit the SM");
  return blocks;
}

std::uint64_t Kernel::blocks_per_wave(unsigned sm_count) const {
  return std::max(blocks_per_sm() * sm_count / blocks_in_cluster(shape_), 1U);
}

void Kernel::launch(std::uint64_t blocks, Parameters& parameters) const {
  Kernel sized = *this;
  sized.shape_.grid = {static_cast<unsigned>(blocks) * blocks_in_cluster(shape_), 1, 1};
  sized.ShapedKernel::launch(parameters);
}

}  // namespace fftune::tool::gpu
