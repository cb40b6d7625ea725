// The drop-in under NVRTC, with no GPU.
#include <gtest/gtest.h>

#include <fftune/plan/architecture.hpp>

#include "unbounded_module.hpp"

namespace fftune::test {
namespace {

TEST(UnderNvrtc, TheIdiomsOfCufftdxProgramsCompile) {
  const std::string source = "#include <compat/idioms.cu>\n";
  EXPECT_NO_THROW(RunTimeModule(source, "", 900));
  EXPECT_NO_THROW(RunTimeModule(source, "", 800, {"--device-as-default-execution-space", "-rdc=true", "-G"}));
}

TEST(WithoutLaunchBounds, TheDefaultTakesFewEnoughRegistersToLaunch) {
  EXPECT_LE(unbounded_module("transform", 16384, 900).registers(), plan::register_budget(512));
  EXPECT_LE(unbounded_module("convolve", 16384, 900).registers(), plan::register_budget(512));
  EXPECT_LE(unbounded_module("transform", 15625, 900).registers(), plan::register_budget(625));
  EXPECT_LE(unbounded_module("convolve", 15625, 900).registers(), plan::register_budget(625));
  EXPECT_LE(unbounded_module("out_of_place", 19683, 900).registers(), plan::register_budget(729));
  EXPECT_LE(unbounded_module("out_of_place", 16807, 900).registers(), plan::register_budget(343));
}

}  // namespace
}  // namespace fftune::test
