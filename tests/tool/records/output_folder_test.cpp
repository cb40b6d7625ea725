#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

using LinkedOutput = Sandbox;

TEST_F(LinkedOutput, IsRefusedHoweverItIsSpelt) {
  store(sample_sweep().rows);
  create_directory(path("elsewhere"));
  create_directory_symlink("elsewhere", path("out"));
  for (const std::string out : {"out", "out/", "./out/."}) {
    EXPECT_THAT(fftune_alone("emit --out " + out), IsRefused(2, "out is a symlink"));
    EXPECT_THAT(fftune_alone("sweep --sizes 8 --compile-only --emit " + out), IsRefused(2, "out is a symlink"));
  }
  EXPECT_TRUE(fs::is_empty(path("elsewhere")));
  EXPECT_THAT(fftune_alone("emit --out out/below"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("emit --out ."), ExitsWith(0));
}

}  // namespace
}  // namespace fftune::tool::test
