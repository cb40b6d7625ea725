#include "bench/bench.hpp"
#include "support/sweep_sandbox.hpp"
#include "support/user_kernel.hpp"

namespace fftune::tool {
namespace {

class OnGpu : public SweepSandbox {
 protected:
  void SetUp() override {
    try {
      Workers(default_worker_options()).call(DeviceRequest{});
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  ProblemSummary sweep_kernel(const std::string& source, const Json& json = power_kernel_json()) const {
    written_file("power.cu", source);
    return sweep({{"kernel", written_file("power.json", json.dump())}}, default_worker_options());
  }

  /// The power kernel, with a statement before its FFT.
  static std::string with_statement(const std::string& statement) {
    std::string source = kPowerSource;
    return source.insert(source.find("  FFT().execute"), statement);
  }
};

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

TEST_F(OnGpu, WrongAndCrashingCandidatesOfAUsersKernelAreMarked) {
  const ProblemSummary summary =
      sweep_kernel(with_statement("if (FFT::elements_per_thread == 2) values[0].x += 1;"
                                  "if (FFT::elements_per_thread == 16) __trap();"));
  EXPECT_TRUE(summary.winner);
  EXPECT_GT(count_status(stored(), Status::wrong), 0);
  EXPECT_GT(count_status(stored(), Status::crashed), 0);
}

TEST_F(OnGpu, AKernelThatWritesNothingCannotBeTheReference) {
  EXPECT_TRUE(
      fails_with(ExitCode::bad_input, {"spectrum", "untouched"}, [&] { sweep_kernel(with_statement("return;")); }));
}

}  // namespace
}  // namespace fftune::tool
