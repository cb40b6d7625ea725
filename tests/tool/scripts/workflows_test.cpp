#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

using Workflows = Sandbox;

TEST_F(Workflows, TheBranchOfARegeneratingPullRequestIsChecked) {
  const std::string regenerate = read(SOURCE_FOLDER "/.github/workflows/regenerate.yml");
  const std::string_view start = "run: |\n";
  write("regenerate.txt", "");
  write("propose",
        "git() { :; }\ngh() { echo \"$@\" >>calls; }\n" + regenerate.substr(regenerate.rfind(start) + start.size()));
  ASSERT_THAT(run({"env", "GITHUB_RUN_ID=7", "GITHUB_RUN_ATTEMPT=1", "RUNNER_TEMP=.", "bash", "-e", "propose"}),
              ExitsWith(0));
  EXPECT_THAT(read("calls"),
              AllOf(HasSubstr("--head regenerate-7-1"), HasSubstr("workflow run ci.yml --ref regenerate-7-1")));
  EXPECT_THAT(regenerate, HasSubstr("actions: write"));
  EXPECT_THAT(read(SOURCE_FOLDER "/.github/workflows/ci.yml"), HasSubstr("workflow_dispatch"));
}

}  // namespace
}  // namespace fftune::tool::test
