#include "cli/output/output.hpp"
#include "support/fake_install.hpp"
#include "support/fake_times.hpp"

namespace fftune::tool {
namespace {

using Bench = SweepSandbox;
using test::ExitsWith;
using test::kCufftdx;

std::optional<Score> selected_in(const Comparison& row, BackendId backend = kOwnBackend) {
  return row.of(backend).selected;
}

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
  EXPECT_DOUBLE_EQ(stream["over_vkfft"], 2);
  EXPECT_DOUBLE_EQ(stream["over_best_peer"], 2);
  EXPECT_TRUE(json["comparisons"][2]["share_of_copy"].is_null());
  EXPECT_EQ(stored().size(), rows);
}

TEST_F(Bench, ShowsTheFastestNativeKernelBesideOneThatTheTieSelected) {
  sweep({{"sizes", "1024"}});
  const BenchResults results = run_bench(settings({{"sizes", "1024"}, {"tie", "90%"}}), fake_workers());
  const Json row = bench_json(results)["comparisons"][0];
  EXPECT_LT(row["native"]["shared_bytes_per_fft"], row["native_best"]["shared_bytes_per_fft"]);
  EXPECT_LT(row["share_of_copy"], 1);
  EXPECT_DOUBLE_EQ(row["with_native_best"]["share_of_copy"], 1);
  EXPECT_THAT(bench_text(results), testing::ContainsRegex("stream[^\n]*\n +fastest[^\n]*1.000"));
}

TEST_F(Bench, WhatIsFixedAndTheCapBindTheFastestNativeKernelToo) {
  sweep({{"sizes", "1024"}});
  const auto fastest = [&](Flags flags) {
    flags["sizes"] = "1024";
    return run_bench(settings(flags), fake_workers())
        .comparisons.at(0)
        .of(kOwnBackend)
        .fastest.value()
        .candidate.value();
  };
  ASSERT_GT(fastest({}).shared_memory_size(), 512);
  EXPECT_LE(fastest({{"smem_cap", "512"}}).shared_memory_size(), 512);
  EXPECT_EQ(fastest({{"ept", "32"}}).implementation.elements_per_thread, 32);
  EXPECT_EQ(fastest({{"ffts_per_block", "3"}}).ffts_per_block, 3);
}

TEST_F(Bench, TransposeIsSweptEmittedExplainedAndBenchedOnlyOnRequest) {
  const Flags flags{{"sizes", "512"}, {"workload", "transpose"}, {"smem_cap", "200K"}};
  const ProblemSummary summary = sweep(flags);
  const Candidate winner = summary.winner.value().candidate;
  EXPECT_EQ(winner.ffts_per_block, kFakeBestTransposedRows);
  EXPECT_LT(summary.untuned.value().candidate.ffts_per_block, kFakeBestTransposedRows);
  sweep({{"sizes", "512"}});

  const Json row = bench_json(run_bench(settings(flags), fake_workers()))["comparisons"].at(0);
  EXPECT_EQ(row["native"]["ffts_per_block"], winner.ffts_per_block);
  EXPECT_TRUE(row["share_of_copy"].is_number() && row["cufft"].is_null() && row["vkfft"].is_null());

  const auto selected = [&](const std::string& source) {
    return fftune_alone("explain 512,sm=900 --json " + source).json()["selected"];
  };
  const std::string database = "--db test.db";
  EXPECT_EQ(selected(database + " --workload transpose --smem-cap 200K")["time_ns"],
            (Json{{"transpose", row["native"]["time_ns"]}}));
  EXPECT_LT(selected(database)["ffts_per_block"], winner.ffts_per_block);
  fftune_alone("emit --out records --workload transpose --smem-cap 200K " + database);
  EXPECT_EQ(selected("--records records")["ffts_per_block"], winner.ffts_per_block);
}

TEST_F(Bench, TheGainOfTransposeIsOverWhatTheShippedRecordsSelect) {
  const Json shipped = fftune({"explain", "512,sm=900", "--json"}).json()["selected"];
  const Candidate untuned =
      sweep({{"sizes", "512"}, {"workload", "transpose"}, {"no_shipped", "false"}}).untuned.value().candidate;
  EXPECT_EQ(untuned.implementation.id, shipped["id"]);
  EXPECT_EQ(untuned.ffts_per_block, shipped["ffts_per_block"]);
}

TEST_F(Bench, AFailureOfVkfftEmptiesOnlyItsCell) {
  store({}, "test.db");
  for (const std::string quirk : {"vkfft=crash", "vkfft=wrong"}) {
    const Comparison row = run_bench(settings({{"sizes", "64"}}), fake_workers({quirk})).comparisons.at(0);
    EXPECT_FALSE(row.vkfft) << quirk;
    EXPECT_TRUE(selected_in(row) && row.cufft) << quirk;
  }
}

TEST_F(Bench, AWrongResultInOneWorkloadLeavesTheOthers) {
  store({}, "test.db");
  const auto rows = run_bench(settings({{"sizes", "2"}}), fake_workers({"wrong_in=resident"})).comparisons;
  EXPECT_TRUE(selected_in(rows.at(0)) && selected_in(rows.at(1)));
  EXPECT_FALSE(selected_in(rows.at(2)));
}

TEST_F(Bench, TheCapBindsTheNativeKernelAndNotCufftdx) {
  if (fs::path(CUFFTDX_INCLUDE).empty()) GTEST_SKIP() << "FFTUNE_CUFFTDX_INCLUDE is not set";
  store({}, "test.db");
  const Flags flags{
      {"sizes", "8192"}, {"ept", "32"}, {"smem_cap", "32K"}, {"workload", "conv"}, {"cufftdx", CUFFTDX_INCLUDE}};
  const BenchResults results = run_bench(settings(flags), fake_workers());
  const Comparison& row = results.comparisons.at(0);
  EXPECT_EQ(selected_in(row).value().candidate.value().implementation.elements_per_thread, 32);
  EXPECT_LE(selected_in(row)->candidate->shared_memory_size(), 32768);
  EXPECT_EQ(selected_in(row, kCufftdx).value().candidate.value().shared_memory_size(), 65536);
  const Json json = bench_json(results);
  EXPECT_EQ(json["smem_cap"], 32768);
  EXPECT_EQ(json["comparisons"][0]["cufftdx_default"]["shared_bytes_per_fft"], 65536);
  EXPECT_LE(row.of(kCufftdx).fastest.value().time_ns, selected_in(row, kCufftdx)->time_ns);
}

TEST_F(Bench, AKernelThatIsWrongHasNoTime) {
  store({}, "test.db");
  const BenchResults results = run_bench(settings({{"sizes", "64"}, {"ept", "8"}}), fake_workers({"wrong=8"}));
  EXPECT_FALSE(selected_in(results.comparisons.at(0)));
  EXPECT_NE(bench_text(results).find("failed"), std::string::npos);
}

using BenchCommand = FakeInstall;

TEST_F(BenchCommand, AnInterruptPrintsWhatWasFinished) {
  const std::string command = "fftune bench --sizes 24,48,96 --convolution --json";
  EXPECT_EQ(shell(command).json()["interrupted"], false);

  set_quirks("interrupt_bench=3");
  const test::Outcome partial = shell(command);
  EXPECT_THAT(partial, ExitsWith(130));
  EXPECT_EQ(partial.json()["interrupted"], true);
  EXPECT_EQ(partial.json()["comparisons"].size(), 2);

  set_quirks("interrupt_bench=1");
  const test::Outcome nothing = shell(command);
  EXPECT_THAT(nothing, ExitsWith(130));
  EXPECT_EQ(nothing.out, "");
}

TEST(BenchGroups, GiveTheGeometricMeanAndTheLeastOverTheSizesThatHaveAPeer) {
  const auto row = [](const Problem& problem, const Score& native, const std::optional<Score>& peer) {
    return Comparison{.problem = problem,
                      .backends = {{kOwnBackend, {.selected = native}}, {kCufftdx, {.fastest = peer}}}};
  };
  const Comparison rows[] = {row({64}, {1, 1e-7}, Score{8}), row({128}, {2, 3e-7}, Score{4}),
                             row({256}, {2, 2e-7}, std::nullopt), row({64, Precision::fp64}, {1}, Score{100})};
  const std::vector<Group> groups = group(rows);
  ASSERT_EQ(groups.size(), 2);
  const Summary& fp32 = groups[0].native;
  EXPECT_DOUBLE_EQ(fp32.speedups.at("over_cufftdx_best").geometric_mean, 4);
  EXPECT_DOUBLE_EQ(fp32.speedups.at("over_cufftdx_best").least, 2);
  EXPECT_EQ(fp32.largest_error, 3e-7);
  EXPECT_FALSE(fp32.speedups.contains("over_cufft"));
}

}  // namespace
}  // namespace fftune::tool
