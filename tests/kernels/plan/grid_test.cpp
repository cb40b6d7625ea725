#include <gtest/gtest.h>

#include <algorithm>

#include <fftune/plan/grid/launches.hpp>

#include "support/random_grid.hpp"

namespace fftune::test {
namespace {

namespace grid = plan::grid;

plan::Config grid_config(const plan::Extents& extents, unsigned sm = 900) {
  plan::Problem problem = plan::with_extents({}, extents);
  problem.grid = true;
  problem.sm = sm;
  return {problem};
}

/// Calls `check` with grids of every magnitude, and their default schedules.
template <class Check>
void for_any_grids(unsigned count, Check check) {
  Dice dice(1);
  for (unsigned each = 0; each < count; ++each) {
    plan::Config config = random_grid(dice, 1U << dice.between(0, 27));
    config.problem.sm = dice.among({700U, 720U, 750U, 800U, 860U, 890U, 900U, 1000U, 1100U, 1200U});
    SCOPED_TRACE(grid_operators(config));
    const grid::GridSelection selection = select_grid(config);
    if (selection.refusal && config.cap && *config.cap < 32768) continue;
    ASSERT_FALSE(selection.refusal);
    check(config, selection.schedule);
  }
}

std::vector<grid::Launch> launches_of(const grid::Schedule& schedule, unsigned long long batch) {
  std::vector<grid::Launch> launches;
  grid::Launcher(schedule).each_launch({batch}, [&](const grid::Launch& launch) {
    launches.push_back(launch);
    return true;
  });
  return launches;
}

TEST(GridIds, DecodeToWhatWasEncoded) {
  Dice dice(1);
  for (unsigned each = 0; each < 1000; ++each) {
    const plan::Id id = grid::encode(random_choices(dice, random_grid(dice, 1000).problem));
    EXPECT_LT(id, 1ULL << 53);
    EXPECT_EQ(grid::encode(*grid::decode(id)), id);
    EXPECT_FALSE(grid::decode(id ^ 1));
  }
}

TEST(GridPlanner, GivesAnyGridKernelsThatItsSmCanLaunch) {
  for_any_grids(3000, [](const plan::Config& config, const grid::Schedule& schedule) {
    for (const grid::Kernel& kernel : schedule.kernels) {
      EXPECT_LE(kernel.threads, plan::kMaxThreadsPerBlock);
      EXPECT_LE(kernel.shared_bytes, plan::block_byte_limit(config));
      EXPECT_TRUE(kernel.cluster_blocks == 1 || (kernel.passes == 1 && config.problem.sm >= 900));
    }
  });
}

TEST(GridPlanner, StagesShortRowsOnlyWithinTheCap) {
  unsigned staged = 0;
  for (unsigned size = 2; size <= 64; ++size) {
    for (const unsigned cap : {1024, 2048, 4096, 8192}) {
      plan::Config config = grid_config({1, {size}}, 900);
      config.cap = cap;
      const grid::Schedule schedule = select_grid(config).schedule;
      EXPECT_LE(schedule.most_shared_bytes(), cap) << size;
      staged += schedule.tiles[0].is_staged ? 1 : 0;
    }
  }
  EXPECT_GT(staged, 50U);
}

TEST(GridPlanner, ServesTheLargestExtentsOfEveryKindOnTheSmallestSm) {
  const plan::Extents largest[] = {{1, {1U << 27}},      {1, {134217689}},     {1, {11579 * 11587}},
                                   {2, {2, 67108859}},   {2, {67108859, 2}},   {2, {11579, 11587}},
                                   {3, {509, 503, 521}}, {3, {4099, 7, 4513}}, {3, {2, 2, 33554393}}};
  for (const plan::Extents& extents : largest) {
    for (const fft_type type : {fft_type::c2c, fft_type::r2c, fft_type::dct2}) {
      for (const plan::Precision precision : {plan::Precision::fp32, plan::Precision::fp64}) {
        plan::Config config = grid_config(extents, 750);
        config.problem.type = type;
        config.problem.precision = precision;
        config.problem.convolution = type != fft_type::dct2;
        EXPECT_FALSE(select_grid(config).refusal) << grid_operators(config);
      }
    }
  }
}

TEST(GridPlanner, HasPassesInPlaceOfEachCluster) {
  unsigned clusters = 0;
  for_any_grids(1500, [&](const plan::Config& config, const grid::Schedule& schedule) {
    if (!schedule.has_cluster()) return;
    ++clusters;
    const grid::GridSelection other =
        grid::select(grid::without_clusters({config}), [](const plan::Config& tile) { return plan::select(tile); });
    EXPECT_FALSE(other.refusal || other.schedule.has_cluster());
  });
  EXPECT_GT(clusters, 5U);
}

TEST(GridPlanner, GivesNoBlockARealPlaneThatOutgrowsItsRegisters) {
  plan::Config config = grid_config({2, {256, 256}}, 800);
  config.problem.type = fft_type::r2c;
  EXPECT_EQ(select_grid(config).schedule.passes.size, 2U);
}

TEST(GridPlanner, PrefersAClusterToAPlaneThatIsAloneOnItsSm) {
  EXPECT_FALSE(select_grid(grid_config({2, {96, 96}})).schedule.has_cluster());
  EXPECT_TRUE(select_grid(grid_config({2, {128, 128}})).schedule.has_cluster());
}

TEST(GridPlanner, GivesTheTilesOfAChainLikeSizes) {
  const plan::Extents chained[] = {{2, {512, 512}}, {2, {140, 3360}}, {2, {945, 288}}, {2, {1024, 256}}};
  for (const plan::Extents& extents : chained) {
    const grid::Schedule schedule = select_grid(grid_config(extents)).schedule;
    ASSERT_TRUE(schedule.has_ring());
    const auto bytes = [&](unsigned index) {
      return schedule.passes[index].lines * schedule.tiles[schedule.passes[index].tile].line_bytes();
    };
    EXPECT_LT(std::max(bytes(0), bytes(1)), 2 * std::min(bytes(0), bytes(1))) << extents[0];
  }
}

TEST(GridPlanner, TakesFewLongLinesOfALongAxissLastDigit) {
  for (const unsigned size : {37500U, 96768U, 1U << 21, 1U << 22}) {
    const grid::Schedule schedule = select_grid(grid_config({1, {size}}, 800)).schedule;
    EXPECT_GT(schedule.factoring.digits[1].radix, schedule.factoring.digits[0].radix) << size;
    EXPECT_LE(schedule.passes.last().lines, 8U) << size;
  }
}

TEST(GridPlanner, RefusesAPointTooMany) {
  EXPECT_EQ(select_grid(grid_config({1, {(1U << 27) + 1}})).refusal->cause, plan::Cause::grid_out_of_range);
  EXPECT_EQ(select_grid(grid_config({3, {65536, 65536, 2}})).refusal->cause, plan::Cause::grid_out_of_range);
}

TEST(GridSelection, IsRebuiltFromItsIds) {
  for_any_grids(500, [](plan::Config config, const grid::Schedule& schedule) {
    std::vector<plan::Id> tiles;
    for (const grid::Tile& tile : schedule.tiles) tiles.push_back(tile.id);
    config.id = schedule.id;
    const plan::Optional<grid::Schedule> pinned = grid::pinned_schedule(config, tiles.data(), schedule.tiles.size);
    ASSERT_TRUE(pinned);
    ASSERT_EQ(pinned->kernels.size, schedule.kernels.size);
    for (unsigned k = 0; k < schedule.kernels.size; ++k) {
      const auto shape = [k](const grid::Schedule& of) {
        const grid::Kernel& kernel = of.kernels[k];
        return std::tuple(kernel.passes, kernel.group, kernel.lag, kernel.threads, kernel.shared_bytes);
      };
      EXPECT_EQ(shape(*pinned), shape(schedule));
    }
  });
}

TEST(GridSelection, TakesTheFirstEntryOfItsRecordThatSuitsTheDevice) {
  const grid::Choices in_cluster{2, true};
  const grid::Choices apart{};
  const plan::Entry entries[] = {{grid::encode(in_cluster)}, {grid::encode(apart)}};
  const grid::Request request{grid_config({2, {256, 256}}), {900, plan::RecordKind::own, false, entries, 2}};
  const auto select_tile = [](const plan::Config& tile) { return plan::select(tile); };
  EXPECT_EQ(grid::select(request, select_tile).schedule.id, entries[0].id);
  const grid::GridSelection other = grid::select(grid::without_clusters(request), select_tile);
  EXPECT_EQ(other.schedule.id, entries[1].id);
  EXPECT_EQ(other.source, plan::Source::record);
}

TEST(GridStorage, NeverFallsAsTheBatchGrows) {
  for_any_grids(500, [](const plan::Config& /*unused*/, const grid::Schedule& schedule) {
    const grid::Launcher launcher(schedule);
    grid::Bytes before = 0;
    for (unsigned long long batch = 1; batch <= launcher.largest_batch(); batch += batch / 3 + 1) {
      ASSERT_GE(launcher.temp_bytes(batch), before) << batch;
      before = launcher.temp_bytes(batch);
    }
  });
}

TEST(GridLaunches, CoverABatchOfMoreThan32BitsOfPointsInPieces) {
  for_any_grids(300, [](const plan::Config& config, const grid::Schedule& schedule) {
    const unsigned long long batch = (1ULL << 33) / config.problem.size + 1;
    unsigned long long covered = 0;
    for (const grid::Launch& launch : launches_of(schedule, batch)) {
      const grid::Arguments& arguments = launch.arguments;
      const grid::Kernel& kernel = schedule.kernels[launch.kernel];
      EXPECT_TRUE(launch.blocks >= arguments.groups && launch.blocks < 1U << 31);
      // A thread counts its slab in 32 bits.
      EXPECT_LT(1ULL * arguments.groups * kernel.group, 1ULL << 32);
      if (launch.kernel < schedule.preparations()) continue;
      const unsigned long long slabs = grid::slab_loops(schedule, kernel).product();
      EXPECT_GE(1ULL * arguments.groups * kernel.group * schedule.lanes(), slabs * arguments.transforms);
      const bool is_last_pass = arguments.pass == grid::kAllPasses || arguments.pass + 1 == kernel.passes;
      if (launch.kernel + 1 < schedule.kernels.size || !is_last_pass) continue;
      ASSERT_EQ(arguments.first, covered);
      covered += arguments.transforms;
    }
    EXPECT_EQ(covered, batch);
  });
}

TEST(GridLaunches, OfAChainAreOneForALargeBatchAndItsStorageIsAFewTransforms) {
  const grid::Schedule schedule = select_grid(grid_config({2, {1024, 1024}})).schedule;
  EXPECT_EQ(launches_of(schedule, 64).size(), 1U);
  EXPECT_LT(grid::Launcher(schedule).temp_bytes(1U << 20), 4 * 8 * schedule.problem.size);
}

}  // namespace
}  // namespace fftune::test
