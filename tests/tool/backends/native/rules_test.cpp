// The rules of selection, from measurements to the answers of `explain`.
#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

class Rules : public Sandbox {
 protected:
  Json answer(const std::string& config) const { return fftune_alone("explain --json " + config).json(); }

  Json selected(const std::string& config) const { return answer(config)["selected"]; }

  /// EPT 32 is the best with eight FFTs and EPT 8 with one. EPT 16 has the best mean of the two, if it takes under 108.
  void store_256(double sixteen_with_two) const {
    Samples samples{.problem = {.size = 256, .sm = 900}};
    for (const auto& [ept, ffts, time] :
         {std::tuple(32, 8, 100.0), {32, 1, 260}, {16, 2, sixteen_with_two}, {16, 1, 150}, {8, 1, 130}, {8, 2, 125}}) {
      samples.time(ept, 4 * kKiB, time, ffts);
    }
    store(samples.rows);
  }
};

TEST_F(Rules, EveryNumberOfFftsGetsTheBestMeanOfOneRowAndTheBestNumber) {
  store_256(102);
  for (const std::string number : {"", ",fpb=1", ",fpb=2", ",fpb=8"})
    EXPECT_EQ(selected("256,sm=900" + number)["elements_per_thread"], 16) << number;
  EXPECT_EQ(selected("256,sm=900")["ffts_per_block"], 2);
  EXPECT_EQ(selected("Size<256>()+SM<900>()+Block()")["time_ns"]["conv"], 150);
  EXPECT_THAT(fftune_alone("explain 256,sm=900").out,
              HasSubstr("FFTsPerBlock<2>, the suggestion, is 1.47 times as fast"));
}

TEST_F(Rules, AWorseTimeAtTheBestNumberLosesTheDefault) {
  store_256(115);
  EXPECT_EQ(selected("256,sm=900")["elements_per_thread"], 8);
}

TEST_F(Rules, TunedForTakesOneWorkloadAtItsBestNumber) {
  store_256(102);
  for (const std::string config : {"256,sm=900,for=conv", "Size<256>()+SM<900>()+TunedFor<workload::conv>()"})
    EXPECT_EQ(selected(config)["elements_per_thread"], 32) << config;
  EXPECT_EQ(selected("256,sm=900,for=resident")["ffts_per_block"], 8);
  EXPECT_EQ(selected("256,sm=900,for=resident --workload stream")["elements_per_thread"], 32);
  EXPECT_THAT(fftune_alone("explain 256,for=fast"), IsRefused(2, "use one of stream, conv, resident"));
}

TEST_F(Rules, AnImplementationThatWasNotTimedWithOneRowFollowsThoseThatWere) {
  store_256(102);
  Samples samples{.problem = {.size = 256, .sm = 900}};
  samples.time(64, 2 * kKiB, 50, 16);
  store(samples.rows);
  EXPECT_EQ(selected("256,sm=900,fpb=16")["elements_per_thread"], 16);
  EXPECT_EQ(selected("256,sm=900,fpb=16,ept=64")["time_ns"]["stream"], 50);
  EXPECT_EQ(selected("256,sm=900,for=stream")["elements_per_thread"], 64);
}

TEST_F(Rules, TheAlternativesOfANamedNumberHaveThatNumber) {
  store_256(102);
  const Json alternatives = answer("256,sm=900,fpb=1")["alternatives"];
  ASSERT_EQ(alternatives.size(), 2);
  for (const Json& row : alternatives) EXPECT_EQ(row["ffts_per_block"], 1);
  EXPECT_EQ(alternatives[0]["time_ns"]["stream"], 130);
  EXPECT_EQ(alternatives[0]["loss"]["rule"], "score");
}

TEST_F(Rules, MoreThanTheDefaultBudgetMustGainItsPriceUnlessABudgetIsNamed) {
  store(sample_sweep().rows);
  EXPECT_LE(selected("8192,sm=900")["shared_memory_size"], 33792);
  for (const std::string more : {" --memory-price 5", " --smem-cap 100K", ",cap=100K", ",cap=100K --smem-cap 20K"})
    EXPECT_GT(selected("8192,sm=900" + more)["shared_memory_size"], 33792) << more;
}

TEST_F(Rules, ANamedBudgetLetsSeveralFftsPass48Kib) {
  const auto shipped = [&](const std::string& config) {
    return fftune({"explain", config, "--json"}).json()["selected"];
  };
  EXPECT_LE(shipped("2048,sm=900,fpb=16")["shared_memory_size"], 48 * kKiB);
  EXPECT_EQ(shipped("2048,sm=900,fpb=16,cap=200K")["id"], shipped("2048,sm=900,cap=200K")["id"]);
  EXPECT_GT(shipped("2048,sm=900,fpb=16,cap=200K")["shared_memory_size"], 48 * kKiB);
}

TEST_F(Rules, EachAlternativeNamesItsRuleAndARemedyThatSelectsIt) {
  std::set<std::string> rules;
  for (const std::string config : {"8192", "8192,cap=20K", "64", "256,fpb=1", "2048,fpb=8", "4096,for=conv", "1500"}) {
    const Json alternatives = fftune({"explain", config + ",sm=900", "--json"}).json()["alternatives"];
    std::set<std::string> checked;
    for (const Json& row : alternatives) {
      const Json& loss = row["loss"];
      EXPECT_NE(loss["remedy"], "") << config << row;
      rules.insert(loss["rule"]);
      if (!checked.insert(loss["rule"]).second) continue;
      EXPECT_EQ(fftune({"explain", loss["config"], "--json"}).json()["selected"]["id"], row["id"]) << config << row;
    }
  }
  EXPECT_THAT(rules, testing::IsSupersetOf({"budget", "price", "score", "tie", "untimed"}));
}

TEST_F(Rules, AFasterRowSaysWhyItLostAndWhatToWrite) {
  store(sample_sweep().rows);
  EXPECT_THAT(fftune_alone("explain 8192,sm=900").out,
              HasSubstr("passes the default budget and gains 10.0%, under the price of 40%; write MaxSharedMemory<"));
  fftune_alone("emit --out out --smem-cap 20K");
  EXPECT_THAT(fftune_alone("explain 8192,sm=900 --records out").out,
              HasSubstr("bytes are over the records' cap of 20480 bytes; write MaxSharedMemory<"));
}

TEST_F(Rules, AConvolutionOfALargePrimeIsPointedToASmoothSize) {
  EXPECT_THAT(fftune_alone("explain 1009,convolution,sm=900").out,
              HasSubstr("from 2N - 1 = 2017, such as 2025 or 2048"));
  EXPECT_THAT(fftune_alone("explain 1009,sm=900").out, Not(HasSubstr("linear")));
}

/// On another model of the shipped SM, and on an SM that inherits.
TEST_F(Rules, ADefaultYieldsOnlyToWhatWasTimedBesideIt) {
  for (const unsigned sm : {900, 860}) {
    const std::string config = fmt::format("4096,sm={}", sm);
    const std::string database = fmt::format("{}.db", sm);
    const auto with_shipped = [&] { return fftune({"explain", config, "--json", "--db", database}); };
    const Json before = fftune({"explain", config, "--json"}).json()["selected"];
    Samples samples{.problem = {.size = 4096, .sm = sm}, .run = sample_run(sm)};
    const Candidate narrow = samples.time(4, 16 * kKiB, 1);
    store(samples.rows, database);
    EXPECT_EQ(with_shipped().json()["selected"]["id"], before["id"]);
    EXPECT_THAT(with_shipped().err, HasSubstr("lack the default that they would replace"));
    EXPECT_THAT(fftune({"diff", database, database, "--sizes", "4096"}).err, HasSubstr("lack the default"));

    samples.time({native_implementation(samples.problem, *plan::decode(samples.problem, before["id"])), 1}, 2);
    store(samples.rows, database);
    EXPECT_EQ(with_shipped().json()["selected"]["id"], narrow.implementation.id);
    EXPECT_EQ(with_shipped().err, "");
  }
}

TEST_F(Rules, AClusterAnswersToTheCapIfItsSizeIsNamed) {
  EXPECT_THAT(fftune({"emit", "--strict", "--smem-cap", "32K", "--sizes", "262144", "--out", "out"}), ExitsWith(1));
}

TEST_F(Rules, TheSecondLaunchBoundIsShownWhereItGains) {
  Samples samples = sample_sweep();
  const Candidate best = samples.rows.front().candidate;
  const Workload bounded = parse<Workload>("bounded_conv");
  store(samples.rows);
  store({timed_row(kProblem, best, bounded, 90, samples.run),
         timed_row(kProblem, samples.rows.back().candidate, bounded, 129, samples.run)});
  EXPECT_THAT(fftune_alone("explain 8192,sm=900,cap=100K").out,
              HasSubstr("with __launch_bounds__(256, 2), conv takes 90.00 ns and not 100.0"));
  EXPECT_THAT(fftune_alone("explain 8192,sm=900,ept=16").out, Not(HasSubstr("__launch_bounds__")));
}

TEST_F(Rules, TheCapOfEmitHoldsForSizesAndEptsWithNoRecord) {
  store(sample_sweep().rows);
  ASSERT_THAT(fftune_alone("emit --out out --smem-cap 32K"), ExitsWith(0));
  for (const std::string config : {"8192,ept=20,sm=900", "12000,sm=900"}) {
    EXPECT_LE(selected(config + " --records out")["shared_memory_size"], 32768);
    EXPECT_EQ(selected(config + " --records out")["id"], selected(config + " --smem-cap 32K")["id"]);
  }
}

}  // namespace
}  // namespace fftune::tool::test
