// What a user's source may hold, and what its results belong to. With the real compiler.
#include "support/user_kernel.hpp"
#include "support/sweep_sandbox.hpp"

namespace fftune::tool {
namespace {

using test::ExitsWith;
using test::IsRefused;

class UserSource : public SweepSandbox {
 protected:
  void SetUp() override { json["ffts"]["FFT"] = "16,ept=16,fpb=2"; }

  /// Puts `start` before the power kernel.
  void write_files(const std::string& start) const {
    write("power.cu", start + kPowerSource);
    write("power.json", json.dump());
  }

  test::Outcome compile() const {
    return fftune_alone("sweep --kernel power.json --compile-only --sm 900 --emit out --json");
  }

  test::Outcome check(std::string_view kernel) const {
    return fftune_alone(fmt::format("emit --out out --check --kernel {}", kernel));
  }

  void expect_current(bool is_current) const {
    for (const char* kernel : {"power.json", "app::power"}) {
      const test::Outcome outcome = check(kernel);
      EXPECT_THAT(outcome, ExitsWith(is_current ? 0 : 1)) << kernel;
      EXPECT_EQ(outcome.err.find("older source") == std::string::npos, is_current) << outcome.err;
    }
  }

  static Json new_results(const test::Outcome& outcome) { return outcome.json()["problems"][0]["new_results"]; }

  Json json = power_kernel_json();
};

TEST_F(UserSource, StaticSharedMemoryIsReadFromTheCompilerAndCountsTowardTheLimit) {
  write_files("");
  EXPECT_EQ(compile().json()["problems"][0]["winner"]["static_shared_bytes"], 256);
  json["shared_bytes"] = 232'400;
  write_files("");
  EXPECT_THAT(compile(), IsRefused(1, "256 bytes of static and 232400"));
}

TEST_F(UserSource, MayIncludeCommonStandardHeadersAndCufftdx) {
  write_files(R"(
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
)");
  ASSERT_THAT(compile(), ExitsWith(0));
  EXPECT_THAT(Store(path("fftune.db"), Access::read).runs().at(0).origin.value().headers, test::IsEmpty());
}

TEST_F(UserSource, AndItsHeadersMayBeSavedOnWindows) {
  write("lib/outer.h", test::as_saved_on_windows("#pragma once\n#include \"inner.h\"\nstruct Once {};\n"));
  write("lib/inner.h", "// caf\xE9\n");
  write("named.h", test::as_saved_on_windows("struct Named {};\n"));
  json["defines"]["NAMED"] = "\"named.h\"";
  write_files("#include \"lib/outer.h\"\n#include \"lib/outer.h\"\n#include NAMED\n");
  write("power.cu", test::as_saved_on_windows(read("power.cu")));
  EXPECT_THAT(compile(), ExitsWith(0));
}

TEST_F(UserSource, AHeaderThatAMacroNamesIsPartOfItsVersion) {
  json["defines"]["TAPS"] = "<taps.h>";
  json["includes"] = {"first", "second"};
  create_directory(path("first"));
  write("second/taps.h", "#define gain (2 * gain)\n");
  write_files("");
  write("power.cu", test::replaced(kPowerSource, "  gains[threadIdx.x] =", "#include TAPS\n  gains[threadIdx.x] ="));
  ASSERT_THAT(compile(), ExitsWith(0));
  expect_current(true);

  write("second/taps.h", "nonsense\n");
  expect_current(false);
  EXPECT_THAT(compile(), ExitsWith(2));

  write("second/taps.h", "#define gain (3 * gain)\n");
  EXPECT_EQ(new_results(compile()), 1);
  expect_current(true);

  write("first/taps.h", "#define gain (3 * gain)  // hides the other\n");
  expect_current(false);
  EXPECT_EQ(new_results(compile()), 0);
  expect_current(true);
}

TEST_F(UserSource, AnFftThatItDerivesIsCompiledWithTheShippedRecordsWhereverThatIsWritten) {
  std::string has_shipped_id;
  for (unsigned size = 8192; size > 16 && has_shipped_id.empty(); size /= 2) {
    const std::string config = fmt::format("{},ept=16,fpb=2,sm=900", size);
    const Json id = fftune({"explain", config, "--json"}).json()["selected"]["id"];
    if (id != fftune_alone("explain --json " + config).json()["selected"]["id"])
      has_shipped_id =
          fmt::format("(fftune::replace_t<FFT, fftune::Size<{}>>::implementation_id == {})", size, id.dump());
  }
  ASSERT_FALSE(has_shipped_id.empty()) << "the planner agrees with all of these records";
  json["defines"]["DERIVED"] = "\"derived.h\"";
  write("derived.h", "static_assert" + has_shipped_id + ";\n");
  write_files("#include DERIVED\n");
  EXPECT_THAT(compile(), ExitsWith(0));

  json["grid"] = has_shipped_id + " ? 7 : 1";
  write_files("");
  EXPECT_EQ(compile().json()["problems"][0]["winner"]["grid"][0], 7);
}

TEST_F(UserSource, NewRecordsAmongItsIncludesMakeItsResultsStale) {
  json["includes"] = {"records"};
  create_directory(path("records"));
  write_files("using Other = fftune::replace_t<FFT, fftune::Size<8192>>;\n");
  for (const unsigned cap : {32, 64}) {
    ASSERT_THAT(compile(), ExitsWith(0));
    expect_current(true);
    test::Samples samples;
    samples.time(32, cap * test::kKiB, 10);
    store(samples.rows, fmt::format("{}.db", cap));
    ASSERT_THAT(fftune_alone(fmt::format("emit --db {}.db --out records", cap)), ExitsWith(0));
    expect_current(false);
  }
}

TEST_F(UserSource, ArgumentsThatDifferFromTheParametersAreRefused) {
  json["arguments"][2]["scalar"] = "double";
  write_files("");
  EXPECT_THAT(compile(), IsRefused(2, "differ in number, order or type"));
}

TEST_F(UserSource, TheSpectrogramExampleCompiles) {
  const test::Outcome outcome =
      fftune({"sweep", "--kernel", data_folder() / "kernels/examples/spectrogram/spectrogram.json", "--compile-only",
              "--sm", "900", "--ept", "16", "--budget", "0.1s", "--json"});
  ASSERT_THAT(outcome, ExitsWith(0));
  EXPECT_EQ(outcome.json()["problems"][0]["failed"], 0);
}

}  // namespace
}  // namespace fftune::tool
