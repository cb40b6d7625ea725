#include <csignal>
#include <random>

#include "support/fake_install.hpp"

namespace fftune::tool {
namespace {

using test::ExitsWith;
using testing::HasSubstr;

class Mishap : public FakeInstall {
 protected:
  static constexpr const char* kSweep = "fftune sweep --sizes 16,24 --workload stream,conv --no-shipped --jobs 2";

  using Files = std::map<fs::path, std::string>;

  /// Hidden ones too.
  Files files_in(const fs::path& folder) const {
    Files files;
    if (!exists(path(folder))) return files;
    for (const fs::path& file : fs::recursive_directory_iterator(path(folder))) {
      if (!is_directory(file)) files[file.lexically_relative(path(folder))] = read(file);
    }
    return files;
  }

  /// Returns whether the signal came while the sweep was still running.
  bool sweep_and_kill(int signal, Clock::duration delay) const {
    Process process({shell_command(fmt::format("exec {} --emit out", kSweep)), path("output")});
    std::this_thread::sleep_for(delay);
    kill(process.id(), signal);
    const Ending ending = process.wait();
    EXPECT_TRUE(ending.succeeded() || ending.signal == signal || ending.exit_status == 130) << read("output");
    EXPECT_TRUE(eventually([&] { return live_processes() == 0; }));
    return !ending.succeeded();
  }

  /// Runs the script with a file system of this size on `disk`, and then copies what it holds to `saved`.
  test::Outcome on_small_disk(std::string_view size, const std::string& script) const {
    write("script", fmt::format("mkdir -p disk && mount -t tmpfs -o size={} none disk || exit 99\n"
                                "{}\nstatus=$?\ncp -a disk saved\nexit $status\n",
                                size, script));
    return shell("unshare --map-root-user --mount sh script");
  }
};

/// Each --gtest_repeat makes ten new kills.
TEST_F(Mishap, RandomKillsLoseNothingAndLeaveNothingBehind) {
  constexpr unsigned kKills = 10;
  constexpr int kSignals[] = {SIGKILL, SIGINT, SIGKILL, SIGTERM};
  static std::mt19937 random(1);
  set_quirks("delay=1");
  const Clock::time_point start = Clock::now();
  ASSERT_THAT(shell(fmt::format("{} --db whole.db --emit whole", kSweep)), ExitsWith(0));
  std::uniform_int_distribution<Clock::rep> delays(0, (Clock::now() - start).count() * 2 / 3);
  const std::multiset<std::string> whole = results("whole.db");
  const size_t requests = timings().size();
  const Files emitted = files_in("whole");

  for (unsigned kills = 0; kills < kKills;) {
    for (const char* file : {"log", "fftune.db", "out"}) remove_all(path(file));
    const unsigned kills_before = kills;
    for (std::multiset<std::string> kept; kills < kKills; ++kills) {
      if (!sweep_and_kill(kSignals[kills % 4], Clock::duration(delays(random)))) break;
      const std::multiset<std::string> before = std::exchange(kept, results("fftune.db"));
      EXPECT_TRUE(std::ranges::includes(kept, before));
      EXPECT_TRUE(std::ranges::includes(emitted, files_in("out")));
    }
    ASSERT_THAT(shell(fmt::format("{} --emit out", kSweep)), ExitsWith(0));
    EXPECT_EQ(results("fftune.db"), whole);
    EXPECT_EQ(files_in("out"), emitted);
    // A kill may cost the one timing that was under way.
    EXPECT_LE(timings().size(), requests + kills - kills_before);
  }
}

TEST_F(Mishap, SigkillTakesAHungWorkerAlong) {
  set_quirks("hang=4");
  Process process({shell_command(fmt::format("exec {} --ept 4", kSweep)), path("output")});
  ASSERT_TRUE(eventually([&] { return !timings().empty(); }));
  EXPECT_GT(live_processes(), 1);
  kill(process.id(), SIGKILL);
  EXPECT_TRUE(eventually([&] { return live_processes() == 0; }));
}

TEST_F(Mishap, TwoSweepsShareOneDatabase) {
  const char* sweep = "fftune sweep --no-shipped --workload stream --sizes";
  ASSERT_THAT(shell(fmt::format("{} 8,12,16,20 --db whole.db", sweep)), ExitsWith(0));
  ASSERT_THAT(shell(fmt::format("{{ {0} 8,16 & {0} 12,20 && wait $!; }}", sweep)), ExitsWith(0));
  EXPECT_EQ(results("fftune.db"), results("whole.db"));
}

TEST_F(Mishap, AMergeThatFailsLateLeavesWhatASweepStoredMeanwhile) {
  // Opening the pipe waits for the merge, which then waits for its bad line until the sweep has ended.
  const test::Outcome merged = shell(fmt::format(
      "mkfifo slow && {{ fftune merge slow & exec 4>slow; {} 4>&- 2>/dev/null; echo bad >&4; exec 4>&-; wait $!; }}",
      kSweep));
  EXPECT_THAT(merged, test::IsRefused(2, "slow:1"));
  ASSERT_THAT(shell(fmt::format("{} --db whole.db", kSweep)), ExitsWith(0));
  EXPECT_EQ(results("fftune.db"), results("whole.db"));
}

TEST_F(Mishap, ALimitOnTheSizeOfFilesActsAsAFullDisk) {
  EXPECT_THAT(shell("ulimit -f 16; fftune export --shipped --out dump"), test::IsRefused(3, "File too large"));
  EXPECT_FALSE(exists(path("dump")));
  EXPECT_THAT(shell(fmt::format("ulimit -f 16; {}", kSweep)), ExitsWith(3));
  EXPECT_THAT(shell(kSweep), ExitsWith(0));
}

class FullDisk : public Mishap {
 protected:
  void SetUp() override {
    Mishap::SetUp();
    if (on_small_disk("4k", "true").exit_status != 0) GTEST_SKIP() << "this user cannot mount a file system";
    remove_all(path("saved"));
  }
};

TEST_F(FullDisk, StopsASweepWithItsResultsKeptAndNoCandidateBlamed) {
  const test::Outcome stopped = on_small_disk("88k", fmt::format("{} --db disk/fftune.db", kSweep));
  EXPECT_THAT(stopped, ExitsWith(3));
  EXPECT_THAT(stopped.err, HasSubstr("full"));
  EXPECT_EQ(live_processes(), 0);
  // Two workloads a request, and the last request found no room.
  ASSERT_GT(timings().size(), 1);
  EXPECT_EQ(results("saved/fftune.db").size(), 2 * (timings().size() - 1));

  ASSERT_THAT(shell(fmt::format("{0} --db saved/fftune.db && {0} --db whole.db", kSweep)), ExitsWith(0));
  EXPECT_EQ(results("saved/fftune.db"), results("whole.db"));
}

TEST_F(FullDisk, UnderTheCacheBlamesNoCandidate) {
  const test::Outcome stopped = on_small_disk(
      "4k", fmt::format("XDG_CACHE_HOME=disk '{}' sweep --sizes 8 --compile-only --sm 80 --no-shipped --jobs 1",
                        (executable_folder() / "fftune").string()));
  EXPECT_THAT(stopped, test::IsRefused(3, "No space left"));
  EXPECT_THAT(results("fftune.db"), testing::IsEmpty());
  EXPECT_THAT(files_in("saved"), testing::Each(testing::Key(testing::EndsWith(".release"))));
}

TEST_F(FullDisk, LeavesEarlierOutputWholeAndMakesNoNew) {
  ASSERT_THAT(shell(fmt::format("{} --emit before && fftune export --no-shipped --out before/dump", kSweep)),
              ExitsWith(0));
  const test::Outcome refused = on_small_disk("256k", R"(cp -a before/. disk; cat /dev/zero >disk/filler 2>/dev/null
    fftune emit --no-shipped --smem-cap 1K --out disk; echo $?
    fftune export --no-shipped --out disk/dump; echo $?
    fftune report --no-shipped --out disk/report.html; echo $?
    fftune merge fftune.db --db disk/all.db; echo $?
    rm disk/filler)");
  EXPECT_EQ(refused.out, "3\n3\n3\n3\n") << refused.err;
  EXPECT_EQ(files_in("saved"), files_in("before"));
}

}  // namespace
}  // namespace fftune::tool
