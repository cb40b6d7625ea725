#include "support/sweep_sandbox.hpp"

namespace fftune::tool {
namespace {

class CompileAhead : public SweepSandbox {
 protected:
  WorkerOptions logged_workers(unsigned jobs, std::vector<std::string> quirks = {}) const {
    quirks.push_back("compile_log=" + path("compiles").string());
    WorkerOptions options = fake_workers(quirks);
    options.jobs = jobs;
    return options;
  }

  static Program with_elements(unsigned elements) {
    return {.device = {.source = fmt::format("ElementsPerThread<{}>", elements)}};
  }

  static void wait_until_idle(Workers& workers) {
    while (!workers.has_idle_compiler()) workers.step();
  }

  std::vector<std::string> compiles() const {
    std::ifstream log(path("compiles"));
    return {std::istream_iterator<std::string>(log), {}};
  }

  std::multiset<std::tuple<Candidate, Workload, Status>> results() const {
    std::multiset<std::tuple<Candidate, Workload, Status>> all;
    for (const Measurement& row : stored()) all.emplace(row.candidate, row.workload, row.status);
    return all;
  }
};

TEST_F(CompileAhead, AJobForTheSameProgramTakesTheCompileOver) {
  Workers workers(logged_workers(2));
  workers.compile_ahead(with_elements(8));
  EXPECT_TRUE(std::holds_alternative<Binary>(workers.call(with_elements(8))));
  EXPECT_EQ(compiles().size(), 1);
}

TEST_F(CompileAhead, AProgramIsCompiledAheadOnce) {
  Workers workers(logged_workers(1));
  for (const unsigned elements : {8, 8, 16}) {
    workers.compile_ahead(with_elements(elements));
    wait_until_idle(workers);
  }
  EXPECT_EQ(compiles().size(), 2);
}

TEST_F(CompileAhead, GivesWayToAJobThatFindsNoCompiler) {
  Workers workers(logged_workers(1, {"slow_source=8"}));
  workers.compile_ahead(with_elements(8));
  ASSERT_FALSE(workers.has_idle_compiler());
  EXPECT_TRUE(std::holds_alternative<Binary>(workers.call(with_elements(16))));
}

TEST_F(CompileAhead, NeitherACrashNorAKillStopsAnything) {
  for (const int signal : {SIGABRT, SIGKILL}) {
    Workers workers(logged_workers(1, {fmt::format("compiler_signal={}", signal), "once=" + path("once").string()}));
    workers.compile_ahead(with_elements(8));
    wait_until_idle(workers);
    EXPECT_TRUE(std::holds_alternative<Binary>(workers.call(with_elements(8))));
    ASSERT_TRUE(fs::remove(path("once")));
  }
}

TEST_F(CompileAhead, KeepsCoresAtWorkWhileTheGpuTimesAndChangesNoResult) {
  sweep({{"sizes", "256"}}, fake_workers());
  const auto with_fast_gpu = results();
  fs::remove(path("test.db"));

  sweep({{"sizes", "256"}}, logged_workers(4, {"delay=20"}));
  EXPECT_EQ(results(), with_fast_gpu);
  // The fake worker has no cache, so it sees each right guess twice.
  const std::vector<std::string> all = compiles();
  EXPECT_GT(all.size(), std::set(all.begin(), all.end()).size());
}

}  // namespace
}  // namespace fftune::tool
