#include "support/sweep_sandbox.hpp"
#include "support/user_kernel.hpp"
#include "user_kernel/variant_program.hpp"

namespace fftune::tool::test {
namespace {

class ExplainSource : public SweepSandbox {
 protected:
  /// Compiles what `explain --source` printed, and expects the code that the sweep stored for the selection.
  void expect_the_swept_code(const std::string& arguments, const std::optional<KernelFile>& file = {}) const {
    const Json answer = fftune_alone("explain --db test.db --source --json " + arguments).json();
    const Json& printed = answer["program"];
    Program program{{printed["source"], printed["options"]}};
    for (const auto& header : printed["headers"].items())
      program.device.headers.push_back({header.key(), header.value()});
    for (const Json& kernel : printed["kernels"]) program.kernels.push_back(kernel["name"]);
    if (file) program.kernels.emplace_back("workloads::report_constants<fftune_constants>");
    const Reply reply = Workers(default_worker_options(1)).call(program);
    ASSERT_TRUE(std::holds_alternative<Binary>(reply)) << to_line(reply);
    const std::vector<Measurement> rows = stored();
    const auto swept = std::ranges::find_if(rows, [&](const Measurement& row) {
      return answer["selected"]["id"] == row.candidate.implementation.id &&
             answer["selected"]["ffts_per_block"] == row.candidate.ffts_per_block;
    });
    ASSERT_NE(swept, rows.end());
    EXPECT_EQ(swept->cubin_hash, file ? variant_hash(*file, std::get<Binary>(reply)) : std::get<Binary>(reply).hash);
  }
};

TEST_F(ExplainSource, CompilesToTheCodeThatTheSweepStored) {
  sweep(
      {{"sizes", "4"}, {"type", "c2r"}, {"ept", "4"}, {"ffts_per_block", "8"}, {"compile_only", "true"}, {"sm", "900"}},
      default_worker_options());
  expect_the_swept_code("4,c2r,ept=4,fpb=8,sm=900");
}

TEST_F(ExplainSource, OfAUsersKernelCompilesToTheCodeThatTheSweepStored) {
  write("power.cu", kPowerSource);
  sweep({{"kernel", written_file("power.json", power_kernel_json().dump())},
         {"ept", "16"},
         {"ffts_per_block", "4"},
         {"budget", "0.001s"},
         {"compile_only", "true"},
         {"sm", "900"}},
        default_worker_options());
  expect_the_swept_code("--kernel power.json", read_kernel_file(path("power.json")));
  EXPECT_THAT(fftune_alone("explain --db test.db --kernel app::power --source"), IsRefused(2, "--kernel FILE.json"));
}

TEST_F(ExplainSource, GivesTheLaunchThatWasTimed) {
  Samples samples;
  const Candidate candidate = samples.time(32, 32 * kKiB, 123.5, 2);
  store(samples.rows);
  const std::string bytes = std::to_string(candidate.shared_memory_size());
  EXPECT_THAT(fftune_alone("explain 8192,sm=900,cap=64K --source").out,
              AllOf(HasSubstr("timed on Test GPU"), HasSubstr("conv: 123.5 ns per FFT, in a batch of 4096"),
                    HasSubstr("<<<2048, dim3(256, 2), " + bytes + ">>>"),
                    HasSubstr("cudaFuncAttributeMaxDynamicSharedMemorySize, " + bytes), HasSubstr("repeats = 30"),
                    HasSubstr("-arch=sm_90"), HasSubstr("__launch_bounds__")));
}

TEST_F(ExplainSource, ClaimsNoTimeOfAnotherProblem) {
  store(sample_sweep().rows);
  for (const std::string config : {"8192,sm=800", "8192,inverse,sm=900", "8192,r2c,sm=900", "100,sm=900"}) {
    EXPECT_THAT(fftune_alone("explain --source " + config).out,
                AllOf(HasSubstr("no time of its own"), HasSubstr("<<<blocks, "), Not(HasSubstr("ns per FFT"))));
  }
  EXPECT_THAT(fftune_alone("explain --source 8,thread"), IsRefused(1, "no timed kernel"));
  EXPECT_THAT(fftune_alone("explain --source 8192,ept=1"), ExitsWith(1));
}

TEST_F(ExplainSource, IsAFileThatNvccCompilesWithThePrintedOptions) {
  const std::string text = fftune_alone("explain 16,sm=900 --workload stream --source").out;
  write("timed.cu", text);
  const size_t start = text.find("-DFFTUNE");
  const std::string options = text.substr(start, text.find('\n', start) - start);
  ASSERT_THAT(run({"sh", "-c", "\"$0\" -ptx timed.cu " + options, NVCC}), ExitsWith(0));
  EXPECT_THAT(read("timed.ptx"), HasSubstr(".entry _ZN9workloads6stream"));
}

}  // namespace
}  // namespace fftune::tool::test
