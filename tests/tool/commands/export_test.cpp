#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

class Export : public Sandbox {
 protected:
  const Candidate candidate = planned_candidate(kProblem, 32, 32 * kKiB);

  /// As Python's reader sees the file: a list of objects.
  Json csv() const {
    EXPECT_THAT(fftune_alone("export --out results.CSV"), ExitsWith(0));
    return run({"python3", "-c",
                "import csv, json; print(json.dumps(list(csv.DictReader(open('results.CSV', newline='')))))"})
        .json();
  }

  Json t4() const { return fftune_alone("export --format T4").json(); }

  void store_failure(const std::string& gpu, const std::string& message) const {
    Measurement row = untimed_row(kProblem, candidate, Status::crashed, sample_run(900, gpu));
    row.message = message;
    store({row});
  }
};

TEST_F(Export, CsvStartsWithTheColumnsAndValuesOfThePublicView) {
  store({timed_row(kProblem, candidate, Workload::conv, 0.1 + 0.2, sample_run())});
  const Json row = csv().at(0);
  const Json view = run({"python3", "-c",
                         "import json, sqlite3; rows = sqlite3.connect('fftune.db').execute('SELECT * FROM results'); "
                         "print(json.dumps({c[0]: str(v) for c, v in zip(rows.description, rows.fetchone())}))"})
                        .json();
  // Later columns come last in both, so that those of the first release keep their places.
  constexpr size_t kReleasedColumns = 20;
  ASSERT_GE(view.size(), kReleasedColumns);
  auto cell = row.items().begin();
  size_t place = 0;
  for (const auto& column : view.items()) {
    EXPECT_EQ(row.at(column.key()), column.value() == "None" ? "" : column.value());
    if (place++ >= kReleasedColumns) continue;
    EXPECT_EQ(cell.key(), column.key());
    ++cell;
  }
  EXPECT_EQ(row["started"], "1970-01-01T00:00:01Z");
}

TEST_F(Export, CsvKeepsTextAsText) {
  const std::string message = "error: \"a\", b\r\n\tsecond line";
  store_failure("=HYPERLINK(\"x\")", message);
  const Json rows = csv();
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ(rows[0]["message"], message);
  EXPECT_EQ(rows[0]["device"], "'=HYPERLINK(\"x\")");
  EXPECT_EQ(rows[0]["time_ns"], "");
}

TEST_F(Export, T4GathersTheRepeatsOfACandidateInMilliseconds) {
  std::vector<Measurement> rows;
  for (const double time : {500.0, 250.0, 4000.0}) {
    rows.push_back(timed_row(kProblem, candidate, Workload::stream, time, sample_run()));
    rows.back().repeat = rows.size();
  }
  rows.push_back(timed_row(kProblem, candidate, Workload::conv, 100, sample_run()));
  store(rows);
  const Json document = t4();
  EXPECT_EQ(document["schema_version"], "1.0.0");
  ASSERT_EQ(document["results"].size(), 2U);
  const Json& entry = document["results"][0];
  EXPECT_EQ(entry["configuration"]["workload"], "stream");
  EXPECT_EQ(entry["configuration"]["implementation_id"], candidate.implementation.id);
  EXPECT_EQ(entry["times"]["runtimes"], Json({0.0005, 0.00025, 0.004}));
  EXPECT_EQ(entry["measurements"][0], Json({{"name", entry["objectives"][0]}, {"value", 0.0005}, {"unit", "ms"}}));
  EXPECT_EQ(entry["invalidity"], "correct");
  EXPECT_EQ(entry["correctness"], 1);
}

TEST_F(Export, T4NamesEachFailureAndLeavesOutWhatOnlyCompiled) {
  Samples samples;
  const Implementation narrow = planned_candidate(kProblem, 64, 32 * kKiB).implementation;
  unsigned ffts = 0;
  for (const Status status :
       {Status::compiled, Status::pruned, Status::compile_failed, Status::wrong, Status::crashed, Status::timeout}) {
    samples.add({narrow, ++ffts}, status);
  }
  samples.rows.push_back(timed_row(kProblem, {narrow, ffts}, Workload::stream, 100, samples.run));
  store(samples.rows);
  const Outcome outcome = fftune_alone("export --format t4");
  EXPECT_THAT(outcome.err, HasSubstr("left out 1 result "));
  const Json document = outcome.json();
  std::vector<std::string> words;
  for (const Json& entry : document["results"]) {
    words.push_back(entry["invalidity"]);
    EXPECT_EQ(entry["correctness"], 0);
    EXPECT_NE(entry["measurements"][0]["name"], "time");
  }
  EXPECT_THAT(words, ElementsAre("constraints", "compile", "correctness", "runtime", "timeout"));
}

TEST_F(Export, T4KeepsTextAsText) {
  store_failure("\"}{", "a\\\n\"");
  const Json entry = t4()["results"][0];
  EXPECT_EQ(entry["configuration"]["device"], "\"}{");
  EXPECT_EQ(entry["measurements"].back()["value"], "a\\\n\"");
}

TEST_F(Export, TheOrderOfStoringDoesNotShow) {
  std::vector<Measurement> rows = sample_sweep().rows;
  store(rows, "forward.db");
  std::ranges::reverse(rows);
  store(rows, "backward.db");
  for (const std::string command : {"export --format csv --db ", "export --format t4 --db "}) {
    EXPECT_THAT(fftune_alone(command + "forward.db").out,
                AllOf(HasSubstr("8192"), fftune_alone(command + "backward.db").out));
  }
}

TEST_F(Export, RefusesWhatAFormatCannotDo) {
  EXPECT_THAT(fftune_alone("export --format xml"), IsRefused(2, "jsonl, csv, t4"));
  EXPECT_THAT(fftune_alone("export --format csv"), IsRefused(1, "nothing to export"));
}

}  // namespace
}  // namespace fftune::tool::test
