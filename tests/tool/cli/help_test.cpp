#include "support/sandbox.hpp"
#include "system/build_settings.hpp"
#include "system/locations.hpp"

namespace fftune::tool::test {
namespace {

class Help : public Sandbox {
 protected:
  /// What bash offers at the end of the line, whose words are between spaces.
  std::vector<std::string> completions(std::string_view line) const {
    std::vector<std::string> command{"bash", "-uc", R"(source <("$0" completion bash)
      COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _fftune; printf '%s\n' "${COMPREPLY[@]}")",
                                     executable_folder() / "fftune"};
    for (const std::string_view word : split(line, ' ')) command.emplace_back(word);
    const Outcome outcome = run(command);
    EXPECT_THAT(outcome.err, IsEmpty()) << line;
    std::vector<std::string> offered;
    for (const std::string_view word : split(outcome.out, '\n')) {
      if (!word.empty()) offered.emplace_back(word);
    }
    return offered;
  }
};

TEST_F(Help, EachCommandHasExamplesThatUseItsOwnFlags) {
  const std::vector<std::string> commands = completions("fftune ");
  ASSERT_THAT(commands, ::testing::IsSupersetOf({"sweep", "doctor", "--version"}));
  for (const std::string& command : commands) {
    if (command.starts_with('-')) continue;
    const std::string help = fftune({command, "--help"}).out;
    const size_t examples = help.find("Example");
    ASSERT_NE(help.find("fftune " + command, examples), std::string::npos) << help;
    const std::vector<std::string> flags = completions("fftune " + command + " --");
    for (const std::string_view line : split(std::string_view(help).substr(examples), '\n')) {
      for (const std::string_view word :
           split(line.substr(std::min(line.size(), line.rfind("fftune " + command))), ' ')) {
        if (!word.starts_with("--")) continue;
        EXPECT_THAT(flags, ::testing::Contains(word)) << line;
      }
    }
  }
}

TEST_F(Help, VersionIsTheProjects) {
  EXPECT_EQ(fftune({"--version"}).out, fmt::format("fftune {}\n", kVersion));
}

TEST_F(Help, BashCompletesCommandsFlagsAndValues) {
  EXPECT_THAT(completions("fftune ex"), ElementsAre("explain", "export"));
  EXPECT_THAT(completions("fftune sweep --json --com"), ElementsAre("--compile-only"));
  EXPECT_THAT(completions("fftune export --format "), ElementsAre("jsonl", "csv", "t4"));
  EXPECT_THAT(completions("fftune emit --backend = c"), ElementsAre("cufftdx"));
  EXPECT_THAT(completions("fftune sweep --precision fp16,fp6"), ElementsAre("fp16,fp64"));
  EXPECT_THAT(completions("fftune explain 8192,r2c,fol"), ElementsAre("8192,r2c,folded"));
  EXPECT_THAT(completions("fftune sweep --shard "), ElementsAre("auto"));
  EXPECT_THAT(completions("fftune sweep --devices "), ElementsAre("all"));
  EXPECT_THAT(completions("fftune emit --smem-cap "), IsEmpty());
  EXPECT_THAT(completions("fftune nonsense "), IsEmpty());
}

TEST_F(Help, BashCompletesFilesAndFolders) {
  write("my results.db", "");
  write("mine/file", "");
  EXPECT_THAT(completions("fftune merge my"), ElementsAre("my results.db"));
  EXPECT_THAT(completions("fftune explain --db my"), ElementsAre("my results.db"));
  EXPECT_THAT(completions("fftune emit --out m"), ElementsAre("mine"));
}

}  // namespace
}  // namespace fftune::tool::test
