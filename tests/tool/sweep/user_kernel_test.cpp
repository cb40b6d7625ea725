#include "support/user_kernel.hpp"
#include "support/sweep_sandbox.hpp"

namespace fftune::tool {
namespace {

class UserKernelSweep : public SweepSandbox {
 protected:
  Flags flags_for(const Json& json, const std::string& source = kPowerSource) const {
    written_file("power.cu", source);
    return {{"kernel", written_file("power.json", json.dump())}};
  }

  ProblemSummary compile(Flags flags) const {
    flags.insert({{"compile_only", "true"}, {"sm", "900"}, {"ept", "4"}});
    return sweep(flags, default_worker_options());
  }
};

TEST_F(UserKernelSweep, EveryBlockDividesTheBatch) {
  EXPECT_EQ(sweep(flags_for(power_kernel_json())).winner.value().time_ns.count(Workload::user), 1);
  for (const Measurement& row : stored()) {
    EXPECT_EQ(row.run->kernel.value().name, "app::power");
    EXPECT_EQ(1200 % row.candidate.ffts_per_block, 0);
  }
}

TEST_F(UserKernelSweep, ItsOwnSharedMemoryCountsTowardTheCap) {
  Json json = power_kernel_json();
  json["shared_bytes"] = 1000;
  json["shared_bytes_per_fft"] = 100;
  Flags flags = flags_for(json);
  flags["smem_cap"] = "2048";
  const Candidate winner = sweep(flags).winner.value().candidate;
  EXPECT_LE(winner.shared_memory_size() + 1000 + 100 * winner.ffts_per_block, 2048);
}

TEST_F(UserKernelSweep, AnEditIsMeasuredAgainAndSoIsGoingBack) {
  const size_t first = sweep(flags_for(power_kernel_json())).new_results;
  EXPECT_EQ(sweep(flags_for(power_kernel_json())).new_results, 0);
  EXPECT_EQ(sweep(flags_for(power_kernel_json(), kPowerSource + std::string("int edited;"))).new_results, first);
  EXPECT_EQ(sweep(flags_for(power_kernel_json())).new_results, first);
}

TEST_F(UserKernelSweep, AReferenceThatFailsAgainstCufftIsRefused) {
  Flags flags = flags_for(power_kernel_json());
  flags["ept"] = "4";
  EXPECT_TRUE(fails_with(ExitCode::no, {"reference"}, [&] { sweep(flags, fake_workers({"wrong=4"})); }));
}

TEST_F(UserKernelSweep, StaticSharedMemoryIsReadFromTheCompiler) {
  EXPECT_EQ(compile(flags_for(power_kernel_json())).winner.value().run->kernel.value().shared_bytes, 256);
}

TEST_F(UserKernelSweep, StaticAndDynamicSharedMemoryOverTheLimitNameTheThreeFigures) {
  Json json = power_kernel_json();
  json["shared_bytes"] = 200'000;
  const Flags flags = flags_for(json, test::replaced(kPowerSource, "gains[64]", "gains[10000]"));
  EXPECT_TRUE(
      fails_with(ExitCode::no, {"40000 bytes of static and 200", "of dynamic", "is 232448"}, [&] { compile(flags); }));
}

TEST_F(UserKernelSweep, StaticSharedMemoryThatGrowsWithTheBlockIsCountedForEachFft) {
  const std::string source = test::replaced(kPowerSource, "gains[64]", "gains[64 + 1024 * FFT::ffts_per_block]");
  Flags flags = flags_for(power_kernel_json(), source);
  flags["ffts_per_block"] = "2,4,24";
  const ProblemSummary summary = compile(flags);
  const UserKernel kernel = summary.winner.value().run->kernel.value();
  EXPECT_EQ(summary.failed, 0);
  EXPECT_EQ(kernel.shared_bytes, 256);
  EXPECT_EQ(kernel.shared_bytes_per_fft, 4096);
}

TEST_F(UserKernelSweep, SourcesMayIncludeCommonStandardHeadersAndCufftdx) {
  const std::string start = R"(
#include <cufftdx.hpp>
#include <math.h>
#include <stdint.h>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <type_traits>
static_assert(cufftdx::size_of<FFT>::value == N && std::is_same_v<std::uint32_t, uint32_t>);
__device__ float hann(std::size_t i) { return 1 - std::cos(2 * M_PI * i / N) + sinf(FLT_MIN); }
)";
  Flags flags = flags_for(power_kernel_json(), start + kPowerSource);
  flags["ffts_per_block"] = "2";
  EXPECT_TRUE(compile(flags).winner);
}

TEST_F(UserKernelSweep, AnFftThatTheSourceDescribesIsTimedWithTheRecordsThatItIsShippedWith) {
  const Json shipped = fftune({"explain", "4096,fpb=1,sm=900", "--json"}).json()["selected"];
  ASSERT_NE(shipped["id"], fftune_alone("explain 4096,fpb=1,sm=900 --json").json()["selected"]["id"]);
  const std::string second = fmt::format(
      "using namespace fftune;\nstatic_assert(decltype(Size<4096>() + Direction<fft_direction::forward>() + SM<900>() "
      "+ "
      "Block())::implementation_id == {});",
      shipped["id"].dump());
  Flags flags = flags_for(power_kernel_json(), second + kPowerSource);
  flags.insert({{"ffts_per_block", "2"}, {"budget", "0.1s"}});
  EXPECT_TRUE(compile(flags).winner);
}

TEST_F(UserKernelSweep, SourcesAndHeadersMayBeSavedOnWindows) {
  write("lib/outer.h", test::as_saved_on_windows("#pragma once\n#include \"inner.h\"\nstruct Once {};\n"));
  write("lib/inner.h", "// caf\xE9\n");
  const std::string source = "#include \"lib/outer.h\"\n#include \"lib/outer.h\"" + std::string(kPowerSource);
  EXPECT_TRUE(compile(flags_for(power_kernel_json(), test::as_saved_on_windows(source))).winner);
}

TEST_F(UserKernelSweep, ACompileErrorAppearsOnceWithTheUsersFileAndLine) {
  const Flags flags = flags_for(power_kernel_json(), "\n\nint x = undeclared;" + std::string(kPowerSource));
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"power.cu", "does not compile"}, [&] { compile(flags); }));
  const std::string log =
      fftune({"sweep", "--compile-only", "--sm", "900", "--db", "test.db", "--kernel", flags.at("kernel")}).err;
  EXPECT_NE(log.find("power.cu(3): error"), std::string::npos) << log;
  EXPECT_EQ(log.find("power.cu(3)"), log.rfind("power.cu(3)"));
  EXPECT_FALSE(exists(path("test.db")));
}

TEST_F(UserKernelSweep, ArgumentsThatDifferFromTheParametersAreRefused) {
  Json json = power_kernel_json();
  json["arguments"][2]["scalar"] = "double";

  EXPECT_TRUE(fails_with(ExitCode::bad_input, {}, [&] { compile(flags_for(json)); }));
  EXPECT_NE(fftune({"sweep", "--compile-only", "--kernel", flags_for(json).at("kernel")})
                .err.find("differ in number, order or type"),
            std::string::npos);
}

TEST_F(UserKernelSweep, TheSpectrogramExampleCompiles) {
  const ProblemSummary summary = compile({{"kernel", data_folder() / "kernels/examples/spectrogram/spectrogram.json"}});
  EXPECT_TRUE(summary.winner);
  EXPECT_EQ(summary.failed, 0);
}

}  // namespace
}  // namespace fftune::tool
