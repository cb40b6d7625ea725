#include <csignal>

#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

class ReplacedFile : public Sandbox {
 protected:
  void SetUp() override { write("file", "old"); }

  void expect_only(const std::string& text) const {
    const std::vector<fs::path> files(fs::directory_iterator(path("")), fs::directory_iterator{});
    EXPECT_THAT(files, ElementsAre(path("file")));
    EXPECT_EQ(read("file"), text);
  }

  void signal_between_writes(int signal) const {
    Replacement file(path("file"));
    file.write("half");
    std::raise(signal);
    file.write("way");
    file.commit();
  }

  void signal_before_commit(int signal) const {
    Replacement file(path("file"));
    file.write("new");
    std::raise(signal);
    file.commit();
  }
};

TEST_F(ReplacedFile, AnInterruptLeavesTheOldOneAndNothingElse) {
  for (const int signal : {SIGINT, SIGTERM}) {
    EXPECT_THAT([&] { signal_between_writes(signal); }, ThrowsError("interrupted"));
    expect_only("old");
  }
}

TEST_F(ReplacedFile, ALateInterruptWaitsForTheCommit) {
  EXPECT_EXIT(signal_before_commit(SIGTERM), testing::KilledBySignal(SIGTERM), "");
  expect_only("new");
}

TEST_F(ReplacedFile, SigkillLeavesTheOldOneAndNothingElse) {
  EXPECT_EXIT(signal_between_writes(SIGKILL), testing::KilledBySignal(SIGKILL), "");
  expect_only("old");
}

TEST_F(ReplacedFile, TheNextRunRemovesWhatAKilledOneLeftAndNotWhatALiveOneHas) {
  const auto write_and_die = [this] {
    const TemporaryName name(path("file"));
    std::ofstream(name.path()) << "half";
    std::ofstream(name.path().string() + "-journal") << "way";
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(write_and_die(), testing::KilledBySignal(SIGKILL), "");
  ASSERT_EQ(std::distance(fs::directory_iterator(path("")), {}), 4);
  {
    const TemporaryName live(path("file"));
    std::ofstream(live.path()) << "in use";
    ASSERT_THAT(fftune({"export", "--shipped", "--out", "dump"}), ExitsWith(0));
    EXPECT_EQ(read(live.path()), "in use");
  }
  ASSERT_TRUE(fs::remove(path("dump")));
  expect_only("old");
}

TEST_F(ReplacedFile, AHangUpIsIgnoredUnderNohup) {
  const auto usual = std::signal(SIGHUP, SIG_IGN);
  signal_between_writes(SIGHUP);
  std::signal(SIGHUP, usual);
  expect_only("halfway");
}

}  // namespace
}  // namespace fftune::tool::test
