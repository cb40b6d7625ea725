#include <algorithm>

#include "store/store.hpp"
#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

class Dump : public Sandbox {
 protected:
  void SetUp() override {
    Samples other{.problem = {.size = 1000, .precision = Precision::fp64, .sm = 700}};
    other.run.gpu.reset();
    other.add(planned_candidate(other.problem, 10, 32 * kKiB), Status::compile_failed);
    other.rows[0].message = "error: \"x\"\n\tand more";
    store(other.rows);
    store(sample_sweep().rows);
    dump = exported("fftune.db");
  }

  std::string exported(const std::string& database) const { return fftune_alone("export --db " + database).out; }

  Outcome merge_text(const std::string& text) const {
    write("in.jsonl", text);
    return fftune_alone("merge in.jsonl --db merged.db");
  }

  std::string dump;
};

TEST_F(Dump, SurvivesAMergeByteForByteAndAddsNothingTheSecondTime) {
  EXPECT_THAT(merge_text(dump).out, HasSubstr("13 results, 13 new"));
  EXPECT_THAT(fftune_alone("merge fftune.db --db merged.db").out, HasSubstr("13 results, 0 new"));
  EXPECT_EQ(exported("merged.db"), dump);
}

TEST_F(Dump, DoesNotDependOnTheOrderOfStoring) {
  std::vector<Measurement> rows = sample_sweep().rows;
  std::reverse(rows.begin(), rows.end());
  store(rows, "reversed.db");
  ASSERT_THAT(fftune_alone("merge fftune.db --db reversed.db"), ExitsWith(0));
  EXPECT_EQ(exported("reversed.db"), dump);
}

TEST_F(Dump, ReadsTheSameAfterAnEditorHasSavedIt) {
  ASSERT_THAT(merge_text(as_saved_on_windows("\n" + replaced(replaced(dump, "fp64", "FP64"), "\":", "\" : ") + "\n")),
              ExitsWith(0));
  EXPECT_EQ(exported("merged.db"), dump);
}

TEST_F(Dump, TakesAWholeNumberWithAPointButNoFraction) {
  ASSERT_THAT(merge_text(replaced(dump, "8192,", "8192.0,")), ExitsWith(0));
  EXPECT_EQ(exported("merged.db"), dump);
  EXPECT_THAT(merge_text(replaced(dump, "8192,", "8192.5,")), IsRefused(2, "size must be a whole number"));
}

TEST_F(Dump, WithOneBadLineAddsNothingAndNamesIt) {
  const std::pair<std::string, const char*> cases[] = {
      {replaced(dump, "\"time_ns\":[", "\"time_ns\":[1,"), "in.jsonl:1: time_ns has 13 values"},
      {replaced(dump, "110.0", "0"), "time_ns must be positive"},
      {replaced(dump, "\"message\"", "\"mesage\""), "in.jsonl:2: unknown key 'mesage'"},
      {replaced(dump, "\"size\":1000", "\"size\":\"1000\""), "in.jsonl:2: size must be a whole number"},
      {replaced(dump, "\"format\":1", "\"format\":2"), "has format 2"},
      {dump.substr(0, dump.size() - 9), "in.jsonl:2: not valid JSON"},
      {dump + std::string(100, '['), "in.jsonl:3: the JSON nests"},
      {dump + std::string(17 << 20, ' '), "in.jsonl:3: a line may have"},
  };
  for (const auto& [text, words] : cases) {
    EXPECT_THAT(merge_text(text), IsRefused(2, words));
    EXPECT_FALSE(exists(path("merged.db")));
  }
}

TEST_F(Dump, ABadFileKeepsWhatTheFilesBeforeItAdded) {
  write("bad.jsonl", "{");
  EXPECT_THAT(fftune_alone("merge fftune.db bad.jsonl --db merged.db"), IsRefused(2, "bad.jsonl:1"));
  EXPECT_THAT(fftune_alone("merge bad.jsonl --db merged.db"), IsRefused(2, "bad.jsonl:1"));
  EXPECT_EQ(exported("merged.db"), dump);
}

TEST_F(Dump, IsTheOnlyExportThatMergeReads) {
  for (const std::string format : {"csv", "t4"}) {
    ASSERT_THAT(fftune_alone("export --out results --format " + format), ExitsWith(0));
    EXPECT_THAT(fftune_alone("merge results --db merged.db"), IsRefused(2, "export --format jsonl"));
  }
}

TEST_F(Dump, NeverReplacesADatabase) {
  ASSERT_THAT(fftune_alone("merge fftune.db --db other.db"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("export --db other.db --out fftune.db"), IsRefused(2, "is a database"));
  EXPECT_THAT(fftune_alone("export --out ./fftune.db"), IsRefused(2, "the database itself"));
  EXPECT_THAT(fftune_alone("merge ./fftune.db"), IsRefused(2, "into itself"));
  EXPECT_EQ(exported("fftune.db"), dump);
}

}  // namespace
}  // namespace fftune::tool::test
