#include <cuda_occupancy.h>
#include <gtest/gtest.h>

#include "support/problems.hpp"
#include "support/random_plan.hpp"

namespace fftune::test {
namespace {

/// Empty for an SM that this toolkit does not know.
std::optional<unsigned> toolkit_blocks_per_sm(const plan::Architecture& arch, const plan::BlockResources& block) {
  cudaOccDeviceProp device;
  device.computeMajor = static_cast<int>(arch.sm / 100);
  device.computeMinor = static_cast<int>(arch.sm / 10 % 10);
  device.maxThreadsPerBlock = plan::kMaxThreadsPerBlock;
  device.maxThreadsPerMultiprocessor = static_cast<int>(arch.threads_per_sm);
  device.regsPerBlock = device.regsPerMultiprocessor = plan::kRegistersPerSm;
  device.warpSize = plan::kWarpSize;
  device.sharedMemPerBlock = std::size_t{48} * 1024;
  device.sharedMemPerMultiprocessor = arch.shared_bytes_per_sm;
  device.sharedMemPerBlockOptin = arch.shared_bytes_per_block;
  device.reservedSharedMemPerBlock = arch.shared_bytes_per_sm - arch.shared_bytes_per_block;
  device.numSms = 1;
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = plan::kMaxThreadsPerBlock;
  kernel.numRegs = static_cast<int>(block.registers_per_thread);
  kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  kernel.maxDynamicSharedSizeBytes = arch.shared_bytes_per_block;
  const cudaOccDeviceState state;
  cudaOccResult result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, static_cast<int>(block.threads),
                                              block.shared_bytes) != CUDA_OCC_SUCCESS) {
    return std::nullopt;
  }
  return result.activeBlocksPerMultiprocessor;
}

TEST(Occupancy, AgreesWithTheToolkitsCalculator) {
  Dice dice(1);
  unsigned compared = 0;
  for (const unsigned sm : kSms) {
    const plan::Architecture arch = plan::architecture(sm);
    for (int i = 0; i < 500; ++i) {
      const plan::BlockResources block{dice.between(1, 1024) / dice.between(1, 8) + 1, dice.between(16, 255),
                                       dice.between(0, arch.shared_bytes_per_sm) / dice.between(1, 40)};
      const auto expected = toolkit_blocks_per_sm(arch, block);
      if (!expected) continue;
      ASSERT_EQ(plan::occupancy(arch, block).blocks_per_sm, *expected)
          << "SM " << sm << ", " << block.threads << " threads, " << block.registers_per_thread << " registers, "
          << block.shared_bytes << " bytes";
      ++compared;
    }
  }
  EXPECT_GE(compared, 3000U);
}

TEST(Occupancy, NamesWhatLimitsIt) {
  const plan::Architecture hopper = plan::architecture(900);
  EXPECT_EQ(plan::occupancy(hopper, {32, 16, 0}).limited_by, plan::OccupancyLimit::blocks);
  EXPECT_EQ(plan::occupancy(hopper, {256, 24, 0}).limited_by, plan::OccupancyLimit::threads);
  EXPECT_EQ(plan::occupancy(hopper, {256, 96, 0}).limited_by, plan::OccupancyLimit::registers);
  EXPECT_EQ(plan::occupancy(hopper, {256, 32, 69632}).limited_by, plan::OccupancyLimit::shared_memory);
}

TEST(Occupancy, Sm1070HoldsHalfAsManyThreadsAndBlocksAsSm1030) {
  EXPECT_EQ(plan::occupancy(plan::architecture(1070), {32, 16, 0}).blocks_per_sm, 16U);
  EXPECT_EQ(plan::occupancy(plan::architecture(1070), {256, 24, 0}).blocks_per_sm, 4U);
}

TEST(Occupancy, RegisterBudgetIsTheMostThatLaunches) {
  for (unsigned threads = 1; threads <= plan::kMaxThreadsPerBlock; ++threads) {
    const unsigned budget = plan::register_budget(threads);
    ASSERT_GT(plan::occupancy(plan::architecture(900), {threads, budget, 0}).blocks_per_sm, 0U);
    if (budget == plan::kMaxRegistersPerThread) continue;
    ASSERT_EQ(plan::occupancy(plan::architecture(900), {threads, budget + 1, 0}).blocks_per_sm, 0U);
  }
}

TEST(Architecture, OfAnUnlistedSmIsThatOfTheOneBelow) {
  EXPECT_EQ(plan::architecture(1300).shared_bytes_per_block, plan::architecture(1210).shared_bytes_per_block);
  EXPECT_EQ(plan::architecture(1300).sm, 1300U);
}

}  // namespace
}  // namespace fftune::test
