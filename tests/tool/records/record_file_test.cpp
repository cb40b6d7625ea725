#include "records/record_file.hpp"

#include "backends/native/record_files.hpp"
#include "support/sandbox.hpp"
#include "support/synthetic_install.hpp"

namespace fftune::tool::test {
namespace {

class RecordFiles : public Sandbox {
 protected:
  std::vector<Candidate> entries_of_8192(const std::string& text) const {
    write("file.inc", text);
    const RecordFile file = read_record_file(path("file.inc"));
    std::vector<Candidate> candidates;
    for (const FileEntry& entry : file.records.at(2).entries) candidates.push_back(entry.candidate);
    return candidates;
  }

  const std::string clean = synthetic_file(sample_records(), 700, {1, 5, 0});
};

TEST_F(RecordFiles, EveryLayoutGivesTheSameEntries) {
  for (const unsigned minor : {1, 5, 6, 7}) {
    const std::vector<Candidate> entries = entries_of_8192(synthetic_file(sample_records(), 700, {1, minor, 0}));
    ASSERT_EQ(entries.size(), 6);
    for (size_t i = 0; i < entries.size(); ++i) EXPECT_EQ(entries[i], sample_entry(i)) << "1." << minor;
  }
}

TEST_F(RecordFiles, LineEndingsSpacingAndCommentsDoNotMatter) {
  for (const std::string& text :
       {as_saved_on_windows(clean), replaced(clean, ", ", " ,\n\t"),
        replaced(clean, "fft_type::", "cufftdx::fft_type::"),
        replaced(clean, "type_list<\n", "type_list<\n// block_fft_implementation<1>,\n/* > */")}) {
    EXPECT_EQ(entries_of_8192(text), entries_of_8192(clean));
  }
}

TEST_F(RecordFiles, AnUnknownLayoutIsRefusedWithFileAndLine) {
  const std::pair<std::string, const char*> cases[] = {
      {replaced(clean, ", 101>", ", 7, 7, 101>"), "file.inc:6: unknown record layout: an entry has 9 fields"},
      {replaced(clean, "block_fft_implementation", "new_entry"), "file.inc:5: unknown record layout: expected"},
      {replaced(clean, "8, 64, 1, 2048", "8, 1, 64, 2048"), "file.inc:5: unknown record layout: EPT 8 on 1 threads"},
      {replaced(clean, "2048", "lots"), "file.inc:5: expected a number"},
      {clean.substr(0, clean.rfind(">;")), "the file ends inside a record"},
      {clean + clean, "a second record"},
      {"", "has no block_fft_record"},
  };
  for (const auto& bad : cases) EXPECT_THAT([&] { entries_of_8192(bad.first); }, ThrowsError(bad.second));
}

TEST_F(RecordFiles, NativeRecordsReadBackWithTheirTimes) {
  Samples samples = sample_sweep();
  samples.problem.sm = 700;
  samples.run.gpu.reset();
  samples.add(planned_candidate(samples.problem, 8, 32 * kKiB), Status::compiled);
  const native::RecordSet set = native::make_records(samples.rows, {});
  const Outputs outputs = native::native_outputs(set);
  for (const auto& [file, text] : outputs.files) write("out" / file, as_saved_on_windows(text));
  EXPECT_EQ(native::native_outputs(native::read_native_records(path("out"))).files, outputs.files);
  EXPECT_EQ(native::native_outputs(native::read_native_records(path("out/records/"))).files, outputs.files);
}

}  // namespace
}  // namespace fftune::tool::test
