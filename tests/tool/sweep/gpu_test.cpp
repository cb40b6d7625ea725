#include "bench/bench.hpp"
#include "support/on_gpu.hpp"

namespace fftune::tool {
namespace {

TEST_F(OnGpu, EveryKindOfProblemAgreesWithCufft) {
  store({}, "test.db");
  const Flags flags{{"sizes", "12,134"},
                    {"precision", "fp16,fp32,fp64"},
                    {"type", "c2c,r2c,c2r"},
                    {"real_mode", "normal,folded"},
                    {"real_layout", "natural,packed,full"}};
  for (const Comparison& row : run_bench(settings(flags), default_worker_options()).comparisons) {
    EXPECT_TRUE(row.native) << describe(row.problem) << " in " << name(row.workload);
  }
}

TEST_F(OnGpu, AKernelThatWritesNothingCannotBeTheReference) {
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"spectrum", "untouched"},
                         [&] { sweep(power_kernel_with("return;"), default_worker_options()); }));
}

}  // namespace
}  // namespace fftune::tool
