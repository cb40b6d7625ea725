#include "support/sweep_sandbox.hpp"

namespace fftune::tool {
namespace {

using test::ExitsWith;
using test::IsRefused;

using SweepCommand = SweepSandbox;

TEST_F(SweepCommand, CompileOnlyEmitsRecordsThatExplainReads) {
  const test::Outcome swept = fftune({"sweep", "--sizes", "8", "--ept", "4", "--workload", "stream", "--sm", "sm_80",
                                      "--compile-only", "--no-shipped", "--emit", "out", "--json"});
  ASSERT_THAT(swept, ExitsWith(0));
  const Json winner = swept.json()["problems"][0]["winner"];
  EXPECT_EQ(winner["basis"], "estimated");
  EXPECT_TRUE(winner["time_ns"].is_null());
  EXPECT_EQ(fftune({"explain", "8,sm=800", "--records", "out", "--json"}).json()["selected"]["id"], winner["id"]);
}

TEST_F(SweepCommand, ADryRunListsCandidatesFromAConfig) {
  write("sweep.json", test::as_saved_on_windows("{\n\"sizes\": \"256\",\n\"sm\": 9.0,\n\"ept\": 16.0\n}\n"));
  const Json listed = fftune({"sweep", "--config", "sweep.json", "--dry-run", "--json"}).json();
  EXPECT_EQ(listed["problems"][0]["problem"]["sm"], 900);
  EXPECT_EQ(listed["problems"][0]["candidates"][0]["elements_per_thread"], 16);
  EXPECT_FALSE(exists(path("fftune.db")));
}

TEST_F(SweepCommand, MistakesGetOneLineBeforeAnythingRuns) {
  write("file", "");
  EXPECT_THAT(fftune({"sweep"}), IsRefused(2, "--sizes"));
  EXPECT_THAT(fftune({"sweep", "--sizes", "64..2"}), IsRefused(2, "--sizes"));
  EXPECT_THAT(fftune({"sweep", "--sizes", "64", "--budget", "soon"}), IsRefused(2, "--budget"));
  EXPECT_THAT(fftune({"sweep", "--sizes", "64", "--emit", "file"}), IsRefused(2, "file"));
  EXPECT_THAT(fftune({"sweep", "--sizes", "64", "--thorough", "--exhaustive"}), IsRefused(2, "only one"));
  EXPECT_THAT(fftune({"sweep", "--sizes", "1"}), IsRefused(1, "2"));
  EXPECT_THAT(fftune({"sweep", "--sizes", "64", "--ept", "1"}), IsRefused(1, "64"));
  EXPECT_THAT(fftune({"bench", "--sizes", "64", "--ept", "4,8"}), IsRefused(2, "--ept"));
  EXPECT_FALSE(exists(path("fftune.db")));
}

}  // namespace
}  // namespace fftune::tool
