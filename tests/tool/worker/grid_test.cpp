#include "worker/grid.hpp"

#include <gtest/gtest.h>

namespace fftune::tool {
namespace {

TEST(Grid, IsWholeWavesThatFitTheBuffers) {
  const GridLimits limits{.buffer_bytes = 1 << 29, .block_bytes = 65536, .blocks_per_wave = 264};
  EXPECT_EQ(grid_blocks(Workload::stream, limits), 31 * 264);
  EXPECT_EQ(grid_blocks(Workload::resident, limits), 7 * 264);
}

TEST(Grid, IsLessThanAWaveOnlyIfTheBuffersHoldNoMore) {
  EXPECT_EQ(grid_blocks(Workload::resident, {.buffer_bytes = 1000, .block_bytes = 10, .blocks_per_wave = 60}), 60);
  EXPECT_EQ(grid_blocks(Workload::stream, {.buffer_bytes = 1000, .block_bytes = 10, .blocks_per_wave = 132}), 100);
}

TEST(Grid, ChecksTheFirstBlockTheLastAndOthersEachTime) {
  std::mt19937_64 random(1);
  const std::set<std::uint64_t> checked = checked_blocks(100000, random);
  EXPECT_EQ(*checked.begin(), 0);
  EXPECT_EQ(*checked.rbegin(), 99999);
  EXPECT_NE(checked_blocks(100000, random), checked);
}

}  // namespace
}  // namespace fftune::tool
