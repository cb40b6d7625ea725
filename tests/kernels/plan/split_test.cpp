#include <gtest/gtest.h>

#include <algorithm>

#include "support/problems.hpp"

namespace fftune::test {
namespace {

plan::Config on_cluster(unsigned size, unsigned sm = 900, plan::Precision precision = plan::Precision::fp32) {
  plan::Config config = c2c(size, sm, precision);
  config.problem.cluster = true;
  return config;
}

/// Plain, as a convolution, and folded to twice the length.
std::vector<plan::Config> cluster_configs(unsigned sm) {
  std::vector<plan::Config> configs;
  for (const plan::Precision precision : {plan::Precision::fp32, plan::Precision::fp64}) {
    for (unsigned size = 1024; size <= 262144; size += 1024) {
      const plan::Config plain = on_cluster(size, sm, precision);
      if (!plan::is_cluster_size(plain.problem)) continue;
      configs.push_back(plain);
      configs.emplace_back(plain).problem.convolution = true;
      configs.emplace_back(r2c(2 * size, real_mode::folded, sm, precision)).problem.cluster = true;
    }
  }
  return configs;
}

TEST(Clusters, EverySizeHasAPlanThatFitsTheSmAndAnIdThatNamesIt) {
  EXPECT_EQ(cluster_configs(900).size(), 2 * 13 * 3U);
  for (const unsigned sm : {900U, 1000U, 1100U, 1200U}) {
    for (plan::Config config : cluster_configs(sm)) {
      const plan::Selection selection = plan::select(config);
      ASSERT_FALSE(selection.refusal) << config.problem.size << " on " << sm;
      EXPECT_LE(selection.plan.blocks, plan::most_blocks_per_cluster(sm));
      EXPECT_LE(block_bytes(config, selection.plan), plan::architecture(sm).shared_bytes_per_block);
      EXPECT_EQ(selection.suggested_ffts_per_block, 1U);
      config.id = plan::encode(selection.plan);
      EXPECT_EQ(plan::select(config).plan.threads, selection.plan.threads);
      config.problem.cluster = false;
      EXPECT_TRUE(plan::select(config).refusal);
    }
  }
}

TEST(Clusters, ACapSelectsMoreBlocksOrNamesTheLeastThatWouldDo) {
  plan::Config config = on_cluster(32768);
  config.cap = 20000;
  EXPECT_EQ(plan::select(config).plan.blocks, 16U);
  config.cap = 16384;
  const plan::Refusal refusal = *plan::select(config).refusal;
  EXPECT_EQ(refusal.cause, plan::Cause::over_cap);
  config.cap = static_cast<unsigned>(refusal.value);
  EXPECT_FALSE(plan::select(config).refusal);
  config.cap = *config.cap - 1;
  EXPECT_TRUE(plan::select(config).refusal);
}

TEST(Clusters, BlocksPerFftIsKept) {
  plan::Config config = on_cluster(32768);
  for (const unsigned blocks : {2U, 4U, 8U, 16U}) {
    config.blocks_per_fft = blocks;
    EXPECT_EQ(plan::select(config).plan.blocks, blocks);
  }
  for (const unsigned blocks : {0U, 1U, 3U, 32U}) {
    config.blocks_per_fft = blocks;
    EXPECT_EQ(plan::select(config).refusal->cause, plan::Cause::blocks_out_of_range);
  }
}

TEST(Clusters, TooFewBlocksLackSharedMemory) {
  for (const unsigned size : {65536U, 98304U, 262144U}) {
    plan::Config config = on_cluster(size);
    config.blocks_per_fft = 2;
    EXPECT_EQ(plan::select(config).refusal->cause, plan::Cause::over_device_shared_memory) << size;
  }
}

/// The most lanes of one wavefront that meet in a bank.
unsigned worst_conflict(const plan::Problem& problem, const plan::Plan& plan, unsigned index) {
  const plan::SplitStage stage = plan::SplitLayout(problem, plan).of_stage(index);
  const unsigned lanes = plan::kWavefrontBytes / (plan::unit_bytes(problem.precision, plan) * stage.walk.vector);
  unsigned worst = 0;
  for (unsigned first = 0; first < plan.threads; first += lanes) {
    std::vector<unsigned> depths(lanes);
    for (unsigned thread = first; thread < first + lanes; ++thread) {
      const auto address = static_cast<unsigned>(stage.walk.address(stage.first_butterfly(thread), 0).sum());
      worst = std::max(worst, ++depths[address / stage.walk.vector % lanes]);
    }
  }
  return worst;
}

TEST(SplitPlans, OfPowersOfTwoHaveNoBankConflicts) {
  for (const plan::Config& config : cluster_configs(900)) {
    const plan::Plan plan = plan::select(config).plan;
    for (unsigned s = 0; s < plan.stage_count && plan::is_power_of_two(plan.length); ++s) {
      EXPECT_EQ(worst_conflict(config.problem, plan, s), 1U) << config.problem.size << ", stage " << s;
    }
  }
}

TEST(SplitPlans, IdsKeepTheirMeaning) {
  const plan::Problem problem = on_cluster(65536).problem;
  const plan::Plan plan = *plan::decode(problem, 1040969626);
  EXPECT_EQ(std::vector(plan.radices, plan.radices + plan.stage_count), (std::vector{32U, 2U, 32U, 32U}));
  EXPECT_EQ(plan.blocks, 8U);
  EXPECT_EQ(plan.threads, 256U);
  EXPECT_EQ(plan::shared_bytes_per_fft(problem, plan), 65680U);
  EXPECT_FALSE(plan.computes_twiddles);
  EXPECT_TRUE(plan::decode(problem, 1040969626 + 64)->computes_twiddles);
}

TEST(Convolutions, SelectTheSameWhateverTheLengths) {
  for (const unsigned size : {100U, 379U, 2048U, 8192U, 16384U}) {
    plan::Config whole = c2c(size);
    whole.problem.convolution = true;
    plan::Config padded = whole;
    padded.problem.input_length = size / 2;
    padded.problem.output_length = 7;
    EXPECT_EQ(plan::encode(plan::select(padded).plan), plan::encode(plan::select(whole).plan)) << size;
  }
}

TEST(Lengths, ShortenTheSlotsInUseAndNotTheStorage) {
  plan::Config config = r2c(1024, real_mode::folded);
  config.elements_per_thread = 32;
  const plan::Plan plan = plan::select(config).plan;
  const unsigned storage = plan::shape(config.problem, plan).storage_size;
  config.problem.input_length = 511;
  config.problem.output_length = 33;
  const plan::Shape shape = plan::shape(config.problem, plan);
  EXPECT_EQ(plan::input_length(config.problem), 256U);
  EXPECT_EQ(shape.input_ept, 8U);
  EXPECT_EQ(shape.output_ept, 2U);
  EXPECT_EQ(shape.storage_size, storage);
}

}  // namespace
}  // namespace fftune::test
