// What launch_clusters asks of the CUDA runtime, which this file stands in for.
#include <gtest/gtest.h>

#include <fftune/fft.hpp>
#include <map>

namespace {

struct Runtime {
  int ptx_version = 90;
  std::map<cudaFuncAttribute, int> attributes;
  unsigned launched_blocks = 0;
  unsigned blocks_per_cluster = 0;  ///< 0 if the launch names none
  int argument = 0;
  unsigned largest_cluster = 16;
};

Runtime runtime;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* /*kernel*/) {
  attributes->ptxVersion = runtime.ptx_version;
  return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void* /*kernel*/, cudaFuncAttribute attribute, int value) {
  runtime.attributes[attribute] = value;
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveClusters(int* clusters, const void* /*kernel*/, const cudaLaunchConfig_t* config) {
  *clusters = static_cast<int>(runtime.largest_cluster / config->attrs[0].val.clusterDim.x);
  return cudaSuccess;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* /*kernel*/, void** arguments) {
  runtime.launched_blocks = config->gridDim.x;
  runtime.blocks_per_cluster = config->numAttrs > 0 ? config->attrs[0].val.clusterDim.x : 0;
  runtime.argument = *static_cast<int*>(arguments[0]);
  return cudaSuccess;
}

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

namespace fftune::test {
namespace {

using Base = decltype(Size<16384>() + Direction<fft_direction::forward>() + SM<900>());
using OfSixteen = decltype(Base() + BlocksPerFFT<16>() + Cluster());

void kernel(int /*argument*/) {}

TEST(LaunchClusters, AllowsTheKernelItsMemoryAndItsCluster) {
  runtime = {};
  EXPECT_EQ(launch_clusters<OfSixteen>(kernel, 3, nullptr, 7), cudaSuccess);
  EXPECT_EQ(runtime.attributes[cudaFuncAttributeMaxDynamicSharedMemorySize], int{OfSixteen::shared_memory_size});
  EXPECT_EQ(runtime.attributes[cudaFuncAttributeNonPortableClusterSizeAllowed], 1);
  EXPECT_EQ(runtime.launched_blocks, 48U);
  EXPECT_EQ(runtime.blocks_per_cluster, 16U);
  EXPECT_EQ(runtime.argument, 7);
}

TEST(LaunchClusters, AsksTheDeviceAndByDefaultNeedsOnlyAPortableCluster) {
  runtime = {};
  runtime.largest_cluster = 8;
  EXPECT_EQ(launch_clusters<OfSixteen>(kernel, 3, nullptr, 7), cudaErrorInvalidClusterSize);
  EXPECT_EQ(runtime.launched_blocks, 0U);
  using Usual = decltype(Size<131072>() + Convolution() + SM<900>() + Cluster());
  EXPECT_EQ(launch_clusters<Usual>(kernel, 3, nullptr, 7), cudaSuccess);
  EXPECT_EQ(runtime.blocks_per_cluster, 8U);
}

TEST(LaunchClusters, LaunchesCodeForAnOlderArchitectureOnlyForABlock) {
  runtime = {};
  runtime.ptx_version = 89;
  EXPECT_EQ(launch_clusters<OfSixteen>(kernel, 3, nullptr, 7), cudaErrorNoKernelImageForDevice);
  EXPECT_EQ(runtime.launched_blocks, 0U);
  EXPECT_EQ(launch_clusters<decltype(Base() + Block())>(kernel, 3, nullptr, 7), cudaSuccess);
  EXPECT_EQ(runtime.launched_blocks, 3U);
  EXPECT_EQ(runtime.blocks_per_cluster, 0U);
}

}  // namespace
}  // namespace fftune::test
