// A sweep serves the descriptions that people write, and can only improve what they get.
#include "backends/native/entries.hpp"
#include "cli/output/output.hpp"
#include "support/fake_install.hpp"

namespace fftune::tool {
namespace {

using Defaults = FakeInstall;

TEST_F(Defaults, ANarrowSweepOnAnotherModelLeavesAFasterDefaultStanding) {
  const auto selected = [&] { return shell("fftune explain 256,sm=900 --json").json()["selected"]; };
  const Json before = selected();
  const Json winner = shell("fftune sweep --sizes 256 --ept 64 --json").json()["problems"][0]["winner"];
  EXPECT_EQ(winner["elements_per_thread"], 64);
  EXPECT_NE(selected()["elements_per_thread"], 64);
  EXPECT_EQ(shell("fftune explain 256,sm=900 --json").json()["device"], "Fake GPU");
  EXPECT_TRUE(std::ranges::any_of(
      shell("fftune sweep --sizes 256 --ept 64 --dry-run --json").json()["problems"][0]["candidates"],
      [&](const Json& row) { return row["id"] == before["id"]; }));
}

TEST_F(Defaults, ThePlainDefaultIsTimedWhateverTheSweepRanksBy) {
  const Json id = shell("fftune explain 4096,sm=900 --json").json()["selected"]["id"];
  for (const std::string flags : {"--workload stream", "--smem-cap 8K"}) {
    const Json listed =
        shell("fftune sweep --sizes 4096 --ept 8 --dry-run --json " + flags).json()["problems"][0]["candidates"];
    EXPECT_TRUE(std::ranges::any_of(listed, [&](const Json& row) { return row["id"] == id; })) << flags;
  }
}

TEST_F(Defaults, TheInheritedAndThePlannedDefaultAreTimedToo) {
  set_quirks("sm=860");
  for (const char* size : {"256", "252"}) {
    const Json before = shell(fmt::format("fftune explain {},sm=860 --json", size)).json()["selected"];
    ASSERT_THAT(shell(fmt::format("fftune sweep --sizes {} --ept 4 --db test.db", size)), test::ExitsWith(0));
    EXPECT_TRUE(std::ranges::any_of(stored(), [&](const Measurement& row) {
      return row.time_ns && row.candidate.implementation.id == before["id"] &&
             row.candidate.ffts_per_block == before["ffts_per_block"];
    })) << size;
  }
}

TEST_F(Defaults, ASweepScoresSeveralImplementationsInFullAlsoWithinTheDropInsLimits) {
  sweep({{"sizes", "1000"}});
  std::map<plan::Id, std::set<unsigned>> numbers;
  for (const Measurement& row : stored()) numbers[row.candidate.implementation.id].insert(row.candidate.ffts_per_block);
  std::erase_if(numbers, [](const auto& each) { return each.second.size() < 2 || !each.second.contains(1); });
  EXPECT_GE(numbers.size(), 4);
  const Problem problem{.size = 1000, .sm = 900};
  EXPECT_TRUE(std::ranges::any_of(
      numbers, [&](const auto& each) { return native::suits_drop_in(problem, *plan::decode(problem, each.first)); }));
}

TEST_F(Defaults, WhatEachTunedForGetsIsTimedToo) {
  const Json listed = shell("fftune sweep --sizes 64 --ept 4 --dry-run --json").json()["problems"][0]["candidates"];
  for (const std::string measure : {"stream", "conv", "resident"}) {
    const Json before = shell("fftune explain --json 64,sm=900,for=" + measure).json()["selected"];
    EXPECT_TRUE(std::ranges::any_of(listed, [&](const Json& row) {
      return row["id"] == before["id"] && row["ffts_per_block"] == before["ffts_per_block"];
    })) << measure;
  }
}

TEST_F(Defaults, TheWinnerIsAlsoTimedWithASecondLaunchBound) {
  const Candidate winner = sweep({{"sizes", "128"}}).winner.value().candidate;
  const auto is_bounded = [&](const Measurement& row) {
    return row.candidate == winner && name(row.workload) == "bounded_conv";
  };
  EXPECT_EQ(std::ranges::count_if(stored(), is_bounded), 1);
}

TEST_F(Defaults, ADryRunListsWhatTheRealRunStartsWith) {
  const Flags flags{{"sizes", "512"}, {"no_shipped", "false"}, {"compile_only", "true"}, {"sm", "900"}};
  const std::vector<Candidate> listed = list_openings(settings(flags), fake_workers()).at(0).candidates;
  sweep(flags);
  std::set<Candidate> compiled;
  for (const Measurement& row : stored()) compiled.insert(row.candidate);
  EXPECT_EQ(compiled, std::set(listed.begin(), listed.end()));
}

TEST_F(Defaults, TheFirstCandidateIsInScopeThoughTheDefaultIsNot) {
  const Flags flags{{"sizes", "64"}, {"ept", "8"}, {"ffts_per_block", "1"}, {"compile_only", "true"}, {"sm", "800"}};
  const std::vector<Candidate> listed = list_openings(settings(flags), fake_workers()).at(0).candidates;
  EXPECT_EQ(listed.front().ffts_per_block, 1);
  EXPECT_THAT(listed, testing::Contains(testing::Field(&Candidate::ffts_per_block, testing::Gt(1))));
}

TEST_F(Defaults, ADryRunPastItsBudgetStillNamesEveryProblem) {
  const test::Outcome outcome = shell("fftune sweep --dry-run --sizes 100..160 --budget 0.001s --json");
  const Json problems = outcome.json()["problems"];
  ASSERT_EQ(problems.size(), 61);
  EXPECT_EQ(problems.front()["complete"], true);
  EXPECT_EQ(problems.back()["complete"], false);
  EXPECT_EQ(problems.back()["candidates"].size(), 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr("list only their first candidate"));
}

TEST_F(Defaults, BenchRecordsWhatWasFixedAndTimesTheDropInsChoice) {
  store({}, "test.db");
  const Json json =
      bench_json(run_bench(settings({{"sizes", "576"}, {"ffts_per_block", "1"}, {"compat", "true"}}), fake_workers()));
  EXPECT_EQ(json["ffts_per_block"], 1);
  EXPECT_TRUE(json["elements_per_thread"].is_null());
  EXPECT_EQ(json["compat"], true);
  EXPECT_EQ(json["comparisons"][0]["native"]["id"],
            fftune_alone("explain 576,fpb=1,sm=900 --compat --json").json()["selected"]["id"]);
  EXPECT_LE(json["comparisons"][0]["native"]["shared_memory_size"], 576 * 4);
  EXPECT_THAT(fftune_alone("explain 576,sm=900 --compat").out, testing::HasSubstr("cuFFTDx's: 2304 bytes per FFT"));
}

}  // namespace
}  // namespace fftune::tool
