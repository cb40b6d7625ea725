#include "support/sandbox.hpp"
#include "system/locations.hpp"

namespace fftune::tool::test {
namespace {

/// On a checkout that has only the scripts.
class Regenerate : public Sandbox {
 protected:
  void SetUp() override {
    fs::copy(SOURCE_FOLDER "/scripts", path("scripts"));
    write("db/emit.flags", "# a comment\r\n--tie 2%\r\n");
    ASSERT_THAT(adopt(100, 110), ExitsWith(0));
  }

  Outcome regenerate(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {"env", "FFTUNE=" + (executable_folder() / "fftune").string(), "scripts/regenerate"});
    return run(arguments);
  }

  Outcome adopt(double ept_32_time, double ept_16_time, unsigned sm = 900) const {
    Samples samples{.problem = {.size = 8192, .sm = sm}, .run = sample_run(sm, fmt::format("Test GPU/{}", sm))};
    samples.time(32, 32 * kKiB, ept_32_time);
    samples.time(16, 32 * kKiB, ept_16_time);
    remove(path("fresh.db"));
    store(samples.rows, "fresh.db");
    return regenerate({"--from", "fresh.db", "--max-slowdown", "15%"});
  }

  Json winner() const { return fftune_alone("explain 8192,sm=900 --records generated --json").json()["selected"]; }

  const fs::path dump = "db/measurements/test-gpu-900-100.jsonl";
};

TEST_F(Regenerate, RebuildsTheRecordsFromTheDumpsAlone) {
  store(sample_sweep().rows);
  EXPECT_THAT(regenerate({"--check"}), ExitsWith(0));
  const fs::path index = "generated/fftune_database.hpp.inc";
  const std::string before = read(index);
  write(index, before + "\n");
  EXPECT_THAT(regenerate({"--check"}), ExitsWith(1));
  EXPECT_THAT(regenerate({}), ExitsWith(0));
  EXPECT_EQ(read(index), before);
}

TEST_F(Regenerate, AdoptsANewWinner) {
  EXPECT_EQ(winner()["elements_per_thread"], 32);
  ASSERT_THAT(adopt(100, 97), ExitsWith(0));
  EXPECT_EQ(winner()["elements_per_thread"], 16);
}

TEST_F(Regenerate, ARegressionReplacesNothing) {
  const std::string before = read(dump);
  const Outcome outcome = adopt(150, 160);
  EXPECT_THAT(outcome, IsRefused(1, "nothing was replaced"));
  EXPECT_THAT(outcome.out, HasSubstr("slower"));
  EXPECT_EQ(read(dump), before);
  EXPECT_EQ(winner()["time_ns"]["conv"], 100);
}

TEST_F(Regenerate, AnotherModelsDumpStays) {
  const std::string before = read(dump);
  ASSERT_THAT(adopt(300, 310, 800), ExitsWith(0));
  EXPECT_EQ(read(dump), before);
  EXPECT_TRUE(exists(path("generated/records/800")));
}

}  // namespace
}  // namespace fftune::tool::test
