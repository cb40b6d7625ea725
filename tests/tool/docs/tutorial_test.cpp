// Follows docs/tutorial.md with an install whose worker is the fake one.
#include <regex>

#include "support/fake_install.hpp"
#include "support/synthetic_install.hpp"

namespace fftune::tool::test {
namespace {

class Tutorial : public FakeInstall {
 protected:
  void SetUp() override {
    ASSERT_THAT(run({CMAKE_PROGRAM, "--install", executable_folder(), "--prefix", path("")}), ExitsWith(0));
    set_quirks("");
    SyntheticRecords before = sample_records();
    std::swap(before[8192][2], before[8192][5]);
    write_install(path("mathdx-old"), {1, 1, 0}, before);
    write_install(path("mathdx-new"), {1, 5, 0});
  }

  /// Saves each block of code under the name in its first line, and returns the blocks of commands.
  std::vector<std::string> read_page() const {
    const std::string page = read_file(SOURCE_FOLDER "/docs/tutorial.md", 1 << 16);
    const std::regex block("```(\\w+)\n([^`]*)```");
    std::vector<std::string> scripts;
    for (std::sregex_iterator next(page.begin(), page.end(), block); next != std::sregex_iterator(); ++next) {
      const std::string text = next->str(2);
      if (next->str(1) == "sh") {
        scripts.push_back(text);
      } else {
        write(split(split(text, '\n').front(), ' ').back(), text);
      }
    }
    return scripts;
  }
};

TEST_F(Tutorial, EveryCommandWorksAndTheGateCanFail) {
  const std::vector<std::string> scripts = read_page();
  ASSERT_EQ(scripts.size(), 5);
  std::vector<std::string> outputs;
  for (const std::string& script : scripts) {
    const Outcome outcome = shell("set -e; export CUDACXX='" NVCC "'\n" + script);
    ASSERT_THAT(outcome, ExitsWith(0)) << script;
    outputs.push_back(outcome.out);
  }
  EXPECT_THAT(outputs[0], AllOf(HasSubstr("32768 -> 65536"), HasSubstr("a description got worse")));
  EXPECT_THAT(outputs[1], HasSubstr("measured on Fake GPU"));
  EXPECT_TRUE(exists(path("build/libtransform.a")));

  std::vector<Measurement> rows = Store(path("fftune.db"), Access::read).read(kProblem);
  for (Measurement& row : rows) row.time_ns = row.time_ns ? std::optional(*row.time_ns * 1.1) : std::nullopt;
  store(rows, "slower.db");
  ASSERT_THAT(shell("fftune export --db slower.db --out measurements.jsonl"), ExitsWith(0));
  EXPECT_THAT(shell(scripts.back()), ExitsWith(1));
}

}  // namespace
}  // namespace fftune::tool::test
