#include "support/sandbox.hpp"
#include "support/synthetic_install.hpp"

namespace fftune::tool::test {
namespace {

class Diffs : public Sandbox {
 protected:
  /// A database, and a folder of the same name emitted from it.
  void sweep(const std::string& side, const Samples& samples) const {
    store(samples.rows, side + ".db");
    fftune_alone(fmt::format("emit --db {0}.db --out {0}", side));
  }

  static Samples one_candidate(unsigned most_bytes, double time_ns, std::string_view gpu_name = "Test GPU") {
    Samples samples{.run = sample_run(900, gpu_name)};
    samples.time(32, most_bytes, time_ns);
    return samples;
  }
};

TEST_F(Diffs, AnUpgradeThatDoublesSharedMemoryFailsAndIsNamed) {
  SyntheticRecords before = sample_records();
  std::swap(before[8192][2], before[8192][5]);
  write_install(path("old"), {1, 1, 0}, before);
  const fs::path records = write_install(path("new"), {1, 6, 0});
  const Outcome outcome = fftune({"diff", "old", records, "--json"});
  EXPECT_THAT(outcome, ExitsWith(1));
  const Json change = outcome.json()["changes"][0];
  EXPECT_EQ(change["config"], "8192,fp32,c2c,sm=700,ept=32");
  EXPECT_EQ(change["old"]["shared_memory_size"], 32768);
  EXPECT_EQ(change["new"]["shared_memory_size"], 65536);
  EXPECT_THAT(fftune_alone("diff old new").out, HasSubstr("32768 -> 65536"));
  EXPECT_THAT(fftune_alone("diff old new --max-smem-growth 100%"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("diff new old"), ExitsWith(0));
}

TEST_F(Diffs, ANewDefaultIsListedAndSoIsWhatIsOverTheCap) {
  SyntheticRecords after = sample_records();
  std::swap(after[8192][0], after[8192][5]);
  write_install(path("old"), {1, 5, 0});
  write_install(path("new"), {1, 6, 0}, after);
  EXPECT_THAT(fftune_alone("diff old new --smem-cap 64K").out,
              AllOf(HasSubstr("16 -> 32"), HasSubstr("16384,fp32,c2c,sm=700,ept=32 takes 131072")));
  EXPECT_EQ(fftune_alone("diff old old --json").json()["changes"], Json::array());
}

TEST_F(Diffs, ALongListOpensWithASummaryAndCanBeNarrowed) {
  SyntheticRecords before;
  SyntheticRecords after;
  for (const unsigned size : {256, 512, 1024, 2048}) {
    before[size] = {{16, 4 * size}};
    after[size] = {{16, 8 * size}};
  }
  write_install(path("old"), {1, 5, 0}, before);
  write_install(path("new"), {1, 6, 0}, after);
  EXPECT_THAT(fftune_alone("diff old new").out,
              AllOf(::testing::StartsWith("24 descriptions compared: 24 changed, 24 regressed"),
                    ::testing::ContainsRegex("900 +8 +8 +0 +8")));
  // 100 points use the record of 256, and SM 860 reads the file of 700.
  const Json narrowed = fftune_alone("diff old new --sizes 100,512 --sm 86 --smem-cap 1K --json").json();
  EXPECT_EQ(narrowed["compared"], 4);
  EXPECT_EQ(narrowed["changes"][0]["config"], "100,fp32,c2c,sm=860");
  EXPECT_EQ(narrowed["over_cap"].size(), 4U);
  EXPECT_THAT(fftune_alone("diff old new --sizes 30000"), IsRefused(2, "neither side has a problem"));
  EXPECT_THAT(fftune_alone("diff old new --sm hopper"), IsRefused(2, "--sm"));
}

TEST_F(Diffs, EachReleaseHasItsOwnSizeLimits) {
  SyntheticRecords after = sample_records();
  after[16384] = {{32, 4 * 65536}};
  after[3375] = {{15, 27000}};
  write_install(path("old"), {1, 1, 0});
  write_install(path("new"), {1, 6, 0}, after);
  EXPECT_THAT(fftune_alone("diff old new --sm 75"), ExitsWith(1));
  write("old/include/cufftdx/include/detail/fft_checks.hpp",
        "#define CUFFTDX_DETAIL_SM750_FP32_MAX 4096\n#define CUFFTDX_DETAIL_SM750_FP64_MAX 2048\n");
  const Outcome outcome = fftune_alone("diff old new --sm 75 --json");
  EXPECT_THAT(outcome, ExitsWith(0));
  EXPECT_EQ(outcome.json()["added"].size(), 3U) << "3375, which was too large for Bluestein, 8192 and 16384";
}

TEST_F(Diffs, ASlowdownPastTheLimitFailsInDatabasesAndFoldersAlike) {
  sweep("old", one_candidate(32 * kKiB, 100));
  sweep("new", one_candidate(32 * kKiB, 104));
  for (const std::string sides : {"old new", "old.db new.db", "old.db new/records"}) {
    const Outcome outcome = fftune_alone("diff " + sides);
    EXPECT_THAT(outcome, ExitsWith(1));
    EXPECT_THAT(outcome.out, HasSubstr("100.0 -> 104.0 (+4.0%)  slower"));
    EXPECT_THAT(fftune_alone("diff --max-slowdown 5 " + sides), ExitsWith(0));
  }
}

TEST_F(Diffs, TimesThatCannotBeComparedFailUnlessOnlyMemoryIsAskedFor) {
  sweep("old", one_candidate(32 * kKiB, 100));
  sweep("other", one_candidate(32 * kKiB, 300, "Slow GPU"));
  Samples untimed;
  untimed.run.gpu.reset();
  untimed.add(planned_candidate(kProblem, 32, 32 * kKiB), Status::compiled);
  sweep("untimed", untimed);
  for (const std::string side : {"other", "untimed"}) {
    EXPECT_THAT(fftune_alone("diff old " + side), ExitsWith(1));
    EXPECT_THAT(fftune_alone("diff old " + side).out, HasSubstr("--memory-only"));
    EXPECT_THAT(fftune_alone("diff --memory-only old " + side), ExitsWith(0));
  }
  sweep("smaller", one_candidate(16 * kKiB, 100));
  EXPECT_THAT(fftune_alone("diff --memory-only smaller other"), ExitsWith(1));
}

TEST_F(Diffs, TwoDatabasesDifferAsWhatEmitWritesFromThemDoes) {
  Samples samples = sample_sweep();
  samples.run = sample_run(1000);
  samples.problem.sm = 1000;
  const Json shipped = fftune({"explain", "8192,sm=900", "--json"}).json()["selected"];
  for (Measurement& row : samples.rows) row.problem.sm = 1000, row.run = std::make_shared<const tool::Run>(samples.run);
  samples.time({native_implementation(kProblem, *plan::decode(kProblem, shipped["id"])), 1}, 140);
  store(samples.rows, "old.db");
  for (size_t row = 0; row < 3; ++row) samples.rows[row].time_ns = 60;
  store(samples.rows, "new.db");
  for (const std::string side : {"old", "new"}) fftune({"emit", "--db", side + ".db", "--out", side});
  const Outcome databases = fftune({"diff", "old.db", "new.db"});
  EXPECT_THAT(databases, ExitsWith(1));
  EXPECT_THAT(databases.out, HasSubstr("more shared memory"));
  EXPECT_EQ(databases.out, fftune({"diff", "old", "new"}).out);
}

TEST_F(Diffs, OneRowAndEachWorkloadAreComparedToo) {
  Samples samples{.problem = {.size = 256, .sm = 900}};
  samples.time(16, 4 * kKiB, 100, 4);
  samples.time(16, 4 * kKiB, 150, 1);
  sweep("old", samples);
  samples.rows[0].time_ns = 108;
  samples.rows[3].time_ns = 200;
  sweep("new", samples);
  const Json changes = fftune_alone("diff old new --json").json()["changes"];
  ASSERT_EQ(changes.size(), 2);
  EXPECT_EQ(changes[0]["config"], "256,fp32,c2c,sm=900,fpb=1");
  EXPECT_EQ(changes[1]["config"], "256,fp32,c2c,sm=900,for=stream");
}

TEST_F(Diffs, ASizeOrAnSmThatIsNamedIsComparedOrRefused) {
  store(one_candidate(8 * kKiB, 100).rows, "test.db");
  ASSERT_THAT(fftune_alone("emit --db test.db --smem-cap 8K --out capped"), ExitsWith(0));
  ASSERT_THAT(fftune_alone("emit --db test.db --out free"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("diff capped free --sizes 8192 --sm 900"), ExitsWith(0));
  const Outcome planned = fftune_alone("diff capped free --sizes 8192,6000");
  EXPECT_THAT(planned, ExitsWith(1));
  EXPECT_THAT(planned.out, AllOf(HasSubstr("6000"), HasSubstr("more shared memory")));
  EXPECT_THAT(fftune_alone("diff free free --sm 860").out, HasSubstr("1 description compared"));
  EXPECT_THAT(fftune_alone("diff free free --sizes 8192,32749"), IsRefused(2, "32749"));
}

TEST_F(Diffs, AProblemThatDisappearsFailsAndSidesThatShareNoneAreAnError) {
  Samples other{.problem = {.size = 1024, .sm = 900}};
  other.time(16, 8 * kKiB, 5);
  sweep("small", other);
  sweep("large", one_candidate(32 * kKiB, 100));
  sweep("both", other);
  sweep("both", one_candidate(32 * kKiB, 100));
  EXPECT_THAT(fftune_alone("diff large both"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("diff both large"), ExitsWith(1));
  EXPECT_THAT(fftune_alone("diff both large").out, HasSubstr("disappeared"));
  EXPECT_THAT(fftune_alone("diff small large"), IsRefused(2, "share no problem"));
}

}  // namespace
}  // namespace fftune::tool::test
