#include "bench/output.hpp"
#include "support/fake_times.hpp"
#include "support/sweep_sandbox.hpp"

namespace fftune::tool {
namespace {

using Bench = SweepSandbox;

TEST_F(Bench, TimesWhatTheSweepChoseAndLeavesTheDatabaseAlone) {
  const Candidate winner = sweep({{"sizes", "128"}}).winner.value().candidate;
  const size_t rows = stored().size();
  const Json json = bench_json(run_bench(settings({{"sizes", "128"}}), fake_workers()));

  ASSERT_EQ(json["comparisons"].size(), 3);
  const Json& stream = json["comparisons"][0];
  EXPECT_EQ(stream["native"]["id"], winner.implementation.id);
  EXPECT_EQ(stream["native"]["ffts_per_block"], winner.ffts_per_block);
  EXPECT_DOUBLE_EQ(stream["share_of_copy"], 1);
  EXPECT_DOUBLE_EQ(stream["over_cufft"], 3);
  EXPECT_TRUE(json["comparisons"][2]["share_of_copy"].is_null());
  EXPECT_EQ(stored().size(), rows);
}

TEST_F(Bench, TheCapBindsTheNativeKernelAndNotCufftdx) {
  if (fs::path(CUFFTDX_INCLUDE).empty()) GTEST_SKIP() << "FFTUNE_CUFFTDX_INCLUDE is not set";
  store({}, "test.db");
  const Flags flags{
      {"sizes", "8192"}, {"ept", "32"}, {"smem_cap", "32K"}, {"workload", "conv"}, {"cufftdx", CUFFTDX_INCLUDE}};
  const BenchResults results = run_bench(settings(flags), fake_workers());
  const Comparison& row = results.comparisons.at(0);
  EXPECT_EQ(row.native.value().candidate.value().implementation.elements_per_thread, 32);
  EXPECT_LE(row.native->candidate->shared_memory_size(), 32768);
  EXPECT_EQ(row.cufftdx_default.value().candidate.value().shared_memory_size(), 65536);
  EXPECT_LE(row.cufftdx_best.value().time_ns, row.cufftdx_default->time_ns);
}

TEST_F(Bench, AKernelThatIsWrongHasNoTime) {
  store({}, "test.db");
  const BenchResults results = run_bench(settings({{"sizes", "64"}, {"ept", "8"}}), fake_workers({"wrong=8"}));
  EXPECT_FALSE(results.comparisons.at(0).native);
  EXPECT_NE(bench_text(results).find("failed"), std::string::npos);
}

TEST(BenchGroups, GiveTheGeometricMeanAndTheLeastOverTheSizesThatHaveAPeer) {
  const Comparison rows[] = {{.problem = {64}, .native = Score{1, 1e-7}, .cufftdx_best = Score{8}},
                             {.problem = {128}, .native = Score{2, 3e-7}, .cufftdx_best = Score{4}},
                             {.problem = {256}, .native = Score{2, 2e-7}},
                             {.problem = {64, Precision::fp64}, .native = Score{1}, .cufftdx_best = Score{100}}};
  const std::vector<Group> groups = group(rows);
  ASSERT_EQ(groups.size(), 2);
  EXPECT_DOUBLE_EQ(groups[0].over_cufftdx_best.value().geometric_mean, 4);
  EXPECT_DOUBLE_EQ(groups[0].over_cufftdx_best->least, 2);
  EXPECT_EQ(groups[0].largest_error, 3e-7);
  EXPECT_FALSE(groups[0].over_cufft);
}

}  // namespace
}  // namespace fftune::tool
