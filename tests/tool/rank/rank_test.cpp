#include "rank/rank.hpp"

#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

class Rank : public ::testing::Test {
 protected:
  void time(const Candidate& candidate, Workload workload, double time_ns) {
    samples.rows.push_back(timed_row(samples.problem, candidate, workload, time_ns, samples.run));
  }

  std::vector<Candidate> ranking() const {
    std::vector<Candidate> candidates;
    for (const Ranked& ranked : rank(samples.rows, options)) candidates.push_back(ranked.candidate);
    return candidates;
  }

  Samples samples;
  RankOptions options{.tie = 0};
  const Candidate a = planned_candidate(kProblem, 32, 32 * kKiB);
  const Candidate b = planned_candidate(kProblem, 16, 32 * kKiB);
};

TEST_F(Rank, TheScoreIsTheGeometricMeanOfMedians) {
  for (const double time_ns : {1.0, 40.0, 900.0}) time(a, Workload::stream, time_ns);
  for (const double time_ns : {9.0, 11.0}) time(a, Workload::conv, time_ns);
  time(a, Workload::transpose, 5000);
  const Ranked ranked = rank(samples.rows, options).front();
  EXPECT_DOUBLE_EQ(ranked.score, 20);
  EXPECT_THAT(workloads_of(ranked), ElementsAre(Workload::stream, Workload::conv));
}

TEST_F(Rank, ACandidateThatMissesAWorkloadDoesNotCompete) {
  samples.time(a, 100);
  time(b, Workload::stream, 1);
  EXPECT_THAT(ranking(), ElementsAre(a, b));
  EXPECT_EQ(rank(samples.rows, options)[1].basis, Basis::estimated);
  options.workloads = {Workload::stream};
  EXPECT_THAT(ranking(), ElementsAre(b, a));
}

TEST_F(Rank, AnEstimateHasNoTimeAndComesLast) {
  samples.add(a, Status::compiled);
  samples.time(b, 1e9);
  EXPECT_THAT(ranking(), ElementsAre(b, a));
  EXPECT_THAT(rank(samples.rows, options)[1].time_ns, IsEmpty());
}

TEST_F(Rank, AWrongResultRulesOutEveryNumberOfFftsUntilARetryPasses) {
  samples.time(a, 1);
  samples.time(b, 100);
  const Candidate two_of_a{a.implementation, 2};
  samples.add(two_of_a, Status::wrong);
  EXPECT_THAT(ranking(), ElementsAre(b));
  ++samples.run.started;
  samples.time(two_of_a, 2);
  EXPECT_THAT(ranking(), ElementsAre(a, two_of_a, b));
}

TEST_F(Rank, ACrashRulesOutOnlyItsCandidate) {
  samples.time(a, 1);
  samples.time({a.implementation, 2}, 0.5);
  samples.add({a.implementation, 2}, Status::crashed);
  EXPECT_THAT(ranking(), ElementsAre(a));
}

TEST_F(Rank, TimesOfAnOlderRevisionNeverBeatTheNewest) {
  samples.time(a, 1);
  samples.time(b, 2);
  ++samples.run.revision;
  samples.add(b, Status::compiled);
  EXPECT_THAT(ranking(), ElementsAre(a, b));
  samples.time(b, 500);
  EXPECT_THAT(ranking(), ElementsAre(b, a));
  EXPECT_DOUBLE_EQ(rank(samples.rows, options)[0].score, 500);
}

TEST_F(Rank, TimesOfAnotherModelNeverBeatTheChosenOnes) {
  samples.time(a, 1);
  samples.run = sample_run(900, "Slow GPU");
  samples.time(b, 500);
  options.gpus = {*samples.run.gpu};
  EXPECT_THAT(ranking(), ElementsAre(b, a));
}

TEST_F(Rank, ANarrowSweepOfTheInverseDoesNotDisplaceAFullOne) {
  samples.time(a, 10);
  samples.time(b, 20);
  samples.problem = plan::inverse_of(kProblem);
  samples.time(b, 1);
  EXPECT_THAT(ranking(), ElementsAre(a, b));
}

TEST_F(Rank, AUserKernelRanksApartByItsLatestSourceAndItsOwnMemoryCounts) {
  samples.time(b, 1);
  samples.run.kernel = UserKernel{"mine", "old"};
  samples.time(b, 2);
  samples.run.kernel = UserKernel{"mine", "new", 1000, 24};
  ++samples.run.started;
  samples.time(a, 50);
  EXPECT_THAT(ranking(), ElementsAre(b));
  options.kernel = "mine";
  EXPECT_THAT(ranking(), ElementsAre(a, b));
  EXPECT_EQ(block_bytes(rank(samples.rows, options)[0]), a.shared_memory_size() + 1024);
}

TEST_F(Rank, AWrongResultInAUserKernelRulesOutOnlyThatNumberOfFfts) {
  options.kernel = "mine";
  samples.run.kernel = UserKernel{"mine", "hash"};
  samples.time(a, 50);
  samples.add({a.implementation, 2}, Status::wrong);
  EXPECT_THAT(ranking(), ElementsAre(a));
}

TEST_F(Rank, TimesFromAnEarlierSourceDoNotEscapeTheMemoryOfTheLatest) {
  options.kernel = "mine";
  options.cap = 100 * kKiB;
  samples.run.kernel = UserKernel{"mine", "old"};
  samples.time(b, 2);
  samples.run.kernel = UserKernel{"mine", "new", 100 * kKiB};
  ++samples.run.started;
  samples.time(a, 50);
  EXPECT_FALSE(rank(samples.rows, options).at(0).fits_cap);
}

TEST(Pooling, TakesOnlyTheLatestCubinAndPrefersUndisturbedTimes) {
  const Candidate candidate = planned_candidate(kProblem, 32, 32 * kKiB);
  std::vector<Measurement> rows;
  const auto after_adding = [&](std::int64_t started, std::uint64_t cubin, double time_ns, const char* trouble) {
    tool::Run run = sample_run();
    run.started = started;
    Measurement& row = rows.emplace_back(timed_row(kProblem, candidate, Workload::stream, time_ns, run));
    row.cubin_hash = cubin;
    row.message = trouble;
    return rank(rows, {}).at(0).score;
  };
  EXPECT_DOUBLE_EQ(after_adding(1, 7, 500, "busy"), 500);
  EXPECT_DOUBLE_EQ(after_adding(2, 7, 100, ""), 100);
  EXPECT_DOUBLE_EQ(after_adding(3, 7, 120, ""), 110);
  EXPECT_DOUBLE_EQ(after_adding(4, 8, 200, ""), 200);
  EXPECT_DOUBLE_EQ(after_adding(5, 8, 900, "busy"), 200);
}

}  // namespace
}  // namespace fftune::tool::test
