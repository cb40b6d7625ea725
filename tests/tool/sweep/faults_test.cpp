#include <csignal>

#include "support/sweep_sandbox.hpp"

namespace fftune::tool {
namespace {

struct Misbehaviour {
  std::string quirk;
  Status status;
};

void PrintTo(const Misbehaviour& misbehaviour, std::ostream* stream) {
  *stream << misbehaviour.quirk;
}

class BadCandidate : public SweepSandbox, public testing::WithParamInterface<Misbehaviour> {};

TEST_P(BadCandidate, IsMarkedOnceAndTheSweepGoesOn) {
  const Flags flags{{"sizes", "16"}, {"workload", "stream"}};
  const WorkerOptions workers = fake_workers({GetParam().quirk + "=8"});
  const ProblemSummary summary = sweep(flags, workers);
  EXPECT_GT(summary.failed, 0);
  EXPECT_NE(summary.winner.value().candidate.implementation.elements_per_thread, 8);
  for (const Measurement& row : stored()) {
    EXPECT_EQ(row.status, row.candidate.implementation.elements_per_thread == 8 ? GetParam().status : Status::ok);
  }
  EXPECT_EQ(sweep(flags, workers).new_results, 0);
}

TEST_P(BadCandidate, CanWinOnceItIsMendedAndRetried) {
  sweep({{"sizes", "16"}}, fake_workers({GetParam().quirk + "=8"}));
  const ProblemSummary summary = sweep({{"sizes", "16"}, {"retry_failed", "true"}});
  EXPECT_EQ(summary.failed, 0);
  EXPECT_EQ(summary.winner.value().candidate.implementation.elements_per_thread, 8);
  const ProblemSummary later = sweep({{"sizes", "16"}});
  EXPECT_EQ(later.failed, 0);
  EXPECT_EQ(later.new_results, 0);
}

INSTANTIATE_TEST_SUITE_P(Faults, BadCandidate,
                         testing::Values(Misbehaviour{"bad_source", Status::compile_failed},
                                         Misbehaviour{"wrong", Status::wrong}, Misbehaviour{"zero_time", Status::wrong},
                                         Misbehaviour{"too_fast", Status::wrong},
                                         Misbehaviour{"crash", Status::crashed},
                                         Misbehaviour{"fault", Status::crashed}));

using Supervision = SweepSandbox;

TEST_F(Supervision, AHungWorkerIsReplaced) {
  WorkerOptions options = fake_workers({"hang=8"});
  options.gpu_deadline = std::chrono::seconds(2);
  Workers workers(options);
  const auto time = [&](unsigned elements) {
    return workers.call(TimingRequest{{.size = 16}, {{.candidate = {{0, elements, 16 / elements}}}}});
  };
  EXPECT_EQ(std::get<Fault>(time(8)).status, Status::timeout);
  EXPECT_EQ(std::get<Timings>(time(4)).each.at(0).status, Status::ok);
}

TEST_F(Supervision, ALostGpuStopsTheSweepAndBlamesNoCandidate) {
  const WorkerOptions workers = fake_workers({"crash=2", "lost_gpu=" + path("lost").string()});
  EXPECT_TRUE(fails_with(ExitCode::environment, {"GPU"}, [&] { sweep({{"sizes", "16"}}, workers); }));
  EXPECT_GT(count_status(stored(), Status::ok), 0);
  EXPECT_EQ(count_status(stored(), Status::crashed), 0);
}

TEST_F(Supervision, AWorkerEndedFromOutsideStopsTheSweepAndBlamesNoCandidate) {
  for (const int signal : {SIGKILL, SIGTERM, SIGUSR1}) {
    const WorkerOptions workers = fake_workers({fmt::format("signal={}", signal)});
    EXPECT_TRUE(fails_with(ExitCode::environment, {"from outside"}, [&] { sweep({{"sizes", "16"}}, workers); }));
    EXPECT_THAT(stored(), testing::IsEmpty());
  }
}

TEST_F(Supervision, ACubinThatLeavesTheCacheIsCompiledAgain) {
  const ProblemSummary summary = sweep({{"sizes", "16"}}, fake_workers({"evict=11"}));
  EXPECT_EQ(summary.failed, 0);
  EXPECT_EQ(summary.new_results, sweep({{"sizes", "16"}, {"db", path("plain.db")}}).new_results);
}

TEST_F(Supervision, ACacheThatKeepsNothingStopsTheSweep) {
  EXPECT_TRUE(fails_with(ExitCode::environment, {"FFTUNE_CACHE_LIMIT"}, [&] {
    sweep({{"sizes", "16"}}, fake_workers({"evict=1"}));
  }));
}

TEST_F(Supervision, AProblemWhoseCandidatesAllFailHasNoWinner) {
  EXPECT_FALSE(sweep({{"sizes", "16"}, {"ept", "4"}}, fake_workers({"wrong=4"})).winner);
}

TEST_F(Supervision, AMissingWorkerIsNamed) {
  EXPECT_TRUE(fails_with(ExitCode::environment, {"absent"}, [&] { sweep({{"sizes", "16"}}, {{path("absent")}}); }));
}

}  // namespace
}  // namespace fftune::tool
