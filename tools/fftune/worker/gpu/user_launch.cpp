#include "worker/gpu/user_launch.hpp"

#include "worker/gpu/driver.hpp"
#include "worker/gpu/runtime.hpp"

namespace fftune::tool::gpu {
namespace {

unsigned blocks_in_cluster(const LaunchShape& shape) {
  return shape.cluster[0] * shape.cluster[1] * shape.cluster[2];
}

}  // namespace

ShapedKernel::ShapedKernel(CUfunction function, const LaunchShape& shape) : function_(function), shape_(shape) {
  constexpr unsigned kLargestPortableCluster = 8;
  const auto set = [&](CUfunction_attribute attribute, unsigned value) {
    check(static_cast<cudaError_t>(driver().cuFuncSetAttribute(function, attribute, static_cast<int>(value))));
  };
  set(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shape.shared_bytes);
  if (blocks_in_cluster(shape) > kLargestPortableCluster) set(CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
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
  check(static_cast<cudaError_t>(driver().cuLaunchKernelEx(&config, function_, addresses.data(), nullptr)));
}

}  // namespace fftune::tool::gpu
