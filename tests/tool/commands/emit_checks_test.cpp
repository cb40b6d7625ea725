// From the results of a user's kernel to the header that is shipped, and to the gate that compares two.
#include "store/sqlite.hpp"
#include "support/sweep_sandbox.hpp"
#include "support/user_kernel.hpp"

namespace fftune::tool {
namespace {

using test::ExitsWith;
using test::HasSubstr;
using test::IsRefused;

class KernelResults : public SweepSandbox {
 protected:
  void SetUp() override { write("power.cu", kPowerSource); }

  /// The power kernel with a define of its own and only this EPT, for which the budget leaves one candidate.
  void sweep_file(const std::string& file, unsigned ept, Flags flags = {},
                  const WorkerOptions& workers = fake_workers()) {
    json["defines"]["EPT"] = ept;
    flags.insert({{"kernel", written_file(file, json.dump())},
                  {"ept", fmt::to_string(ept)},
                  {"ffts_per_block", "2"},
                  {"budget", "0.001s"}});
    sweep(flags, workers);
  }

  test::Outcome emit(const std::string& flags) const { return fftune_alone("emit --db test.db " + flags); }

  Json json = power_kernel_json();
};

TEST_F(KernelResults, OfTwoFilesStayApart) {
  sweep_file("four.json", 4);
  sweep_file("eight.json", 8);
  ASSERT_THAT(emit("--kernel four.json --out out"), ExitsWith(0));
  EXPECT_THAT(read("out/tuned_app_power.hpp"),
              test::AllOf(HasSubstr("ElementsPerThread<4>"), HasSubstr("#define EPT 4")));
  EXPECT_EQ(fftune_alone("explain --db test.db --kernel four.json --json").json()["selected"]["elements_per_thread"],
            4);
  EXPECT_THAT(emit("--kernel app::power --out out").err, HasSubstr("also swept with four.json"));
  EXPECT_THAT(read("out/tuned_app_power.hpp"), HasSubstr("ElementsPerThread<8>"));

  const sqlite::Connection database(path("test.db"), SQLITE_OPEN_READONLY);
  sqlite::Statement row =
      database.prepare("SELECT DISTINCT elements_per_thread FROM results WHERE kernel_file = 'four.json'");
  ASSERT_TRUE(row.step());
  EXPECT_EQ(row.next<unsigned>(), 4);
  EXPECT_FALSE(row.step());

  write("unswept.json", power_kernel_json().dump());
  for (const char* command : {"emit --out out", "explain", "report"})
    EXPECT_THAT(fftune_alone(fmt::format("{} --db test.db --kernel unswept.json", command)),
                IsRefused(1, "another file"));
}

TEST_F(KernelResults, OfAnOlderSourceFailTheCheck) {
  sweep_file("power.json", 4);
  ASSERT_THAT(emit("--kernel power.json --out out"), ExitsWith(0));
  EXPECT_THAT(emit("--kernel app::power --out out --check"), ExitsWith(0));
  write("power.cu", kPowerSource + std::string("// edited\n"));
  EXPECT_THAT(emit("--kernel power.json --out out --check"), IsRefused(1, "older source"));
  EXPECT_THAT(emit("--kernel app::power --out out --check"), IsRefused(1, "older source"));
  EXPECT_THAT(emit("--kernel app::power --out out"), IsRefused(0, "older source"));
}

TEST_F(KernelResults, ThatWereOnlyCompiledBringAWarningOrWithStrictNothing) {
  sweep_file("power.json", 4, {{"compile_only", "true"}, {"sm", "900"}});
  EXPECT_THAT(emit("--kernel power.json --out out --strict"), IsRefused(1, "nothing was timed"));
  EXPECT_FALSE(exists(path("out")));
  EXPECT_THAT(emit("--kernel power.json --out out"), IsRefused(0, "warning: nothing was timed"));
}

TEST_F(KernelResults, WhoseSourceCannotBeFoundPassNoGate) {
  sweep_file("power.json", 4);
  ASSERT_THAT(emit("--kernel app::power --out out --strict"), ExitsWith(0));
  create_directory(path("elsewhere"));
  copy_file(path("test.db"), path("elsewhere/test.db"));
  const std::string moved = "emit --db elsewhere/test.db --out out --kernel ";
  for (const char* gate : {" --strict", " --check"}) {
    EXPECT_THAT(fftune_alone(moved + "app::power" + gate), IsRefused(1, "cannot be compared"));
    EXPECT_THAT(fftune_alone(moved + "power.json" + gate), ExitsWith(0));
  }
  EXPECT_THAT(fftune_alone(moved + "app::power"), IsRefused(0, "warning"));
}

TEST_F(KernelResults, OfAnotherRevisionOfTheFftsPassNoGate) {
  sweep_file("power.json", 4);
  Json line = parse_json(fftune_alone("export --db test.db").out);
  line["revision"] = 1;
  write("old.jsonl", line.dump());
  ASSERT_THAT(fftune_alone("merge old.jsonl"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("emit --kernel power.json --out out --strict"), IsRefused(1, "another revision"));
}

TEST_F(KernelResults, ThatListNoHeadersPassAGateOnlyWhereTheSourceNamesAllOfItsOwn) {
  for (const std::string start : {"", "#include TAPS\n"}) {
    for (const char* database : {"test.db", "fftune.db"}) fs::remove(path(database));
    write("power.cu", start + kPowerSource);
    sweep_file("power.json", 4);
    write("old.jsonl", test::replaced(fftune_alone("export --db test.db").out, R"(,\"headers\":{})", ""));
    ASSERT_THAT(fftune_alone("merge old.jsonl"), ExitsWith(0));
    EXPECT_THAT(fftune_alone("emit --kernel power.json --out out --strict"), ExitsWith(start.empty() ? 0 : 1));
    EXPECT_THAT(emit("--kernel power.json --out out --strict"), ExitsWith(0));
  }
}

TEST_F(KernelResults, GiveDescriptionsThatOthersCanBeDerivedFrom) {
  sweep_file("power.json", 4);
  ASSERT_THAT(emit("--kernel app::power --out out"), ExitsWith(0));
  write("use.cpp", R"(#include "out/tuned_app_power.hpp"
using FFT = tuned_app_power::fft_16_fp32_c2c_sm_900::FFT;
#define N 16
using Longer = fftune::replace_t<FFT, fftune::Size<64>>;
static_assert(Longer::stride == 16 && fftune::replace_t<FFT, fftune::ElementsPerThread<8>>::stride == 2);
static_assert(fftune::replace_t<FFT, fftune::Size<16>>::settings().config.id);
)");
  EXPECT_THAT(run({HOST_COMPILER, "-std=c++17", "-Wall", "-Werror", "-fsyntax-only", test::kLibraryInclude, "use.cpp"}),
              ExitsWith(0));
}

TEST_F(KernelResults, AreComparedInFoldersAndInDumps) {
  for (const auto& [side, ept] : {std::pair("fast", 8), std::pair("slow", 4)}) {
    fs::remove(path("test.db"));
    sweep_file("power.json", ept);
    ASSERT_THAT(emit(fmt::format("--kernel power.json --out {}", side)), ExitsWith(0));
    ASSERT_THAT(fftune_alone(fmt::format("export --db test.db --out {}.jsonl", side)), ExitsWith(0));
  }
  write("slow/tuned_app_power.hpp", test::as_saved_on_windows(read("slow/tuned_app_power.hpp")));
  for (const char* sides : {"fast slow", "fast.jsonl slow.jsonl", "fast test.db --kernel power.json"}) {
    const test::Outcome outcome = fftune_alone(fmt::format("diff {}", sides));
    EXPECT_THAT(outcome, ExitsWith(1));
    EXPECT_THAT(outcome.out, HasSubstr("slower"));
  }
  EXPECT_THAT(fftune_alone("diff slow slow.jsonl").out, HasSubstr("0 changed"));
  write("slow/tuned_app_power.hpp", "#pragma once\n");
  EXPECT_THAT(fftune_alone("diff fast slow"), IsRefused(2, "emit it again"));
}

TEST_F(KernelResults, OfAnotherGpuAreSaidNotToBeComparedAndTheKernelsOwnBytesCount) {
  sweep_file("power.json", 4, {{"db", path("old.db")}});
  sweep_file("power.json", 4, {{"db", path("odd.db")}}, fake_workers({"odd_gpu=0"}));
  EXPECT_THAT(fftune_alone("diff old.db odd.db --kernel app::power").out, HasSubstr("No time was compared for 1 "));
  json["parameters"]["TILE"] = {64};
  sweep_file("power.json", 4);
  const test::Outcome outcome = fftune_alone("diff old.db test.db --kernel app::power");
  EXPECT_THAT(outcome, ExitsWith(1));
  EXPECT_THAT(outcome.out, test::AllOf(HasSubstr("more shared memory"), test::Not(HasSubstr("No time"))));
}

TEST_F(KernelResults, ReachACmakeTargetByNameOrByFileAndAStrictOneComparesTheSourceInEachBuild) {
  sweep_file("power.json", 4);
  ASSERT_THAT(fftune_alone("export --db test.db --out power.jsonl"), ExitsWith(0));
  write(
      "use.cpp",
      "#include <tuned_app_power.hpp>\nstatic_assert(tuned_app_power::Tuned<900>::FFT::elements_per_thread == EPT);\n");
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)
add_subdirectory()" SOURCE_FOLDER R"( fftune)
fftune_emit_database(named MEASUREMENTS power.jsonl OPTIONS --kernel app::power)
fftune_emit_database(unfound STRICT MEASUREMENTS power.jsonl OPTIONS --kernel app::power)
fftune_emit_database(filed STRICT NO_SHIPPED MEASUREMENTS power.jsonl OPTIONS --kernel power.json)
add_library(use OBJECT use.cpp)
target_link_libraries(use PRIVATE named filed))");
  ASSERT_THAT(run({CMAKE_PROGRAM, "-B", "build", std::string("-DCMAKE_CXX_COMPILER=") + HOST_COMPILER,
                   "-DFFTUNE_EXECUTABLE=" + (executable_folder() / "fftune").string()}),
              ExitsWith(0));
  EXPECT_THAT(run({CMAKE_PROGRAM, "--build", "build"}), ExitsWith(0));
  EXPECT_EQ(read("build/fftune-databases/filed/include/tuned_app_power.hpp"),
            read("build/fftune-databases/named/include/tuned_app_power.hpp"));
  const auto fails_to_build = [&](const char* target, const char* words) {
    const test::Outcome outcome = run({CMAKE_PROGRAM, "--build", "build", "--target", target});
    EXPECT_NE(outcome.exit_status, 0);
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(words));
  };
  fails_to_build("unfound_records", "cannot be compared");
  write("power.cu", kPowerSource + std::string("int edited;"));
  fails_to_build("use", "older source");
}

}  // namespace
}  // namespace fftune::tool
