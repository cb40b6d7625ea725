// With the real compiler, which evaluates the expressions.
#include "support/on_gpu.hpp"
#include "workloads/numbers.hpp"

namespace fftune::tool {
namespace {

using test::ExitsWith;
using test::HasSubstr;

class VariantExpressions : public SweepSandbox {
 protected:
  void SetUp() override {
    json["ffts"] = {{"First", {{"size", 4}, {"ept", 4}, {"ffts_per_block", {8, 32}}}}, {"Second", "2,ept=2,fpb=32"}};
    json["parameters"]["TILE"] = {2};
  }

  test::Outcome compile(std::vector<std::string> flags = {}, const std::string& source = kPairSource) const {
    write("pair.cu", source);
    write("pair.json", json.dump(1));
    flags.insert(flags.begin(),
                 {"sweep", "--kernel", "pair.json", "--compile-only", "--sm", sm, "--no-shipped", "--json"});
    return fftune(flags);
  }

  void expect_mistake_at(const std::string& key, const std::string& expression, const std::string& words) {
    const Json right = json;
    json[key] = expression;
    const test::Outcome outcome = compile();
    EXPECT_THAT(outcome, test::IsRefused(2, fmt::format("pair.json:{}: ", line_with(json.dump(1), expression))));
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_FALSE(exists(path("fftune.db")));
    json = right;
  }

  void expect_two_ffts_with(const std::string& install) {
    json["require"] = {"First::block_dim.y == Second::ffts_per_block", "Back::storage_size == 4"};
    json["ffts"]["Back"] = {{"inverse_of", "First"}};
    const test::Outcome outcome = compile({"--backend", "cufftdx", "--cufftdx", install, "--emit", "out"});
    ASSERT_THAT(outcome, ExitsWith(0));
    EXPECT_EQ(outcome.json()["problems"][0]["failed"], 0);
    EXPECT_EQ(outcome.json()["problems"][0]["winner"]["block"], (Json{1, 32, 1}));
    EXPECT_THAT(read("out/tuned_app_pair.hpp"), HasSubstr("using namespace ::cufftdx;"));
  }

  Json json = pair_kernel_json();
  std::string sm = "900";
};

TEST_F(VariantExpressions, GiveTheSpaceAndTheLaunch) {
  json["parameters"] = {{"TILE", {1, 2, 4}}, {"WIDE", {false, true}}};
  json["require"] = {"First::max_threads_per_block == Second::max_threads_per_block",
                     "WIDE && TILE * MARGIN == 1024 * size_of<Second>::value"};
  json["grid"] = {"64 / TILE", "WIDE ? 3 : 1"};
  json["shared_bytes"] = "app::kBytes<First, TILE> + sizeof(Second::value_type)";
  json["arguments"][0]["count"] = "16 * size_of<First>::value";
  json["arguments"][2]["value"] = "-TILE";
  const test::Outcome outcome = compile();
  ASSERT_THAT(outcome, ExitsWith(0));
  const Json problem = outcome.json()["problems"][0];
  EXPECT_EQ(problem["coverage"], (Json{{"variants", 1}, {"tried", 1}}));
  EXPECT_EQ(problem["winner"]["parameters"], (Json{{"TILE", 2}, {"WIDE", true}}));
  EXPECT_EQ(problem["winner"]["grid"], (Json{32, 3, 1}));
  EXPECT_EQ(problem["winner"]["block"], (Json{1, 32, 1}));
  EXPECT_EQ(problem["winner"]["shared_bytes"], 2056);
}

TEST_F(VariantExpressions, ARequirementTellsAlternativesApart) {
  json["ffts"]["First"] = {{"one_of", {"4,ept=4,fpb=32", "4,fp64,ept=4,fpb=32"}}};
  json["require"] = "sizeof(First::value_type) == 8";
  const test::Outcome outcome = compile();
  ASSERT_THAT(outcome, ExitsWith(0));
  EXPECT_EQ(outcome.json()["problems"][0]["coverage"], (Json{{"variants", 1}, {"tried", 1}}));
}

TEST_F(VariantExpressions, AMistakeTakesOneLineWithItsPlaceBeforeAnythingIsStored) {
  expect_mistake_at("require", "TIEL == 1", "\"TIEL\" is undefined");
  expect_mistake_at("require", "TILE > 2", "none of the 2 variants");
  expect_mistake_at("grid", "64 / (TILE - 2)", "error");
  expect_mistake_at("block", "TILE - 3", "comes to -1 x 1 x 1");
  expect_mistake_at("kernel", "app::pair<First, TILE>", "error");
}

TEST_F(VariantExpressions, AMistakeIsFoundBehindAWarningThatHasTheWordError) {
  json["grid"] = "TIEL";
  EXPECT_THAT(compile({}, "void unused() { int error; }" + std::string(kPairSource)),
              test::IsRefused(2, fmt::format("pair.json:{}: error", line_with(json.dump(1), "TIEL"))));
}

TEST_F(VariantExpressions, ANameThatCudaOrTheLanguageHasIsAMistakeOnItsLine) {
  json["parameters"]["min"] = {1};
  EXPECT_THAT(compile(), test::IsRefused(2, fmt::format("pair.json:{}: error", line_with(json.dump(1), "\"min"))));
  json["ffts"]["short"] = "2,ept=2,fpb=32";
  EXPECT_THAT(compile(), test::IsRefused(2, fmt::format("pair.json:{}: error", line_with(json.dump(1), "short"))));
}

TEST_F(VariantExpressions, AStandardHeaderOfOnlyMacrosMayBeTheFirst) {
  json["ffts"]["First"]["ffts_per_block"] = 32;
  for (const char* start : {"#include <cassert>\nvoid check(int x) { assert(x); }", "#include <assert.h>",
                            "#include <climits>\nstatic_assert(INT_MAX > 0);", "#include <float.h>"})
    EXPECT_THAT(compile({}, start + std::string(kPairSource)), ExitsWith(0)) << start;
}

TEST_F(VariantExpressions, AClusterNeedsAnSmThatHasThem) {
  sm = "800";
  expect_mistake_at("cluster", "TILE * 2", "on SM 800 may have 1 block at most, not 4");
}

TEST_F(VariantExpressions, AMistakeInTheSourceHasTheCompilersLogOnce) {
  const test::Outcome outcome = compile({}, "\n\nint x = undeclared;" + std::string(kPairSource));
  EXPECT_THAT(outcome, ExitsWith(2));
  EXPECT_THAT(outcome.err, test::AllOf(HasSubstr("pair.cu(3): error"), HasSubstr("does not compile with TILE=2")));
  EXPECT_EQ(outcome.err.find("pair.cu(3)"), outcome.err.rfind("pair.cu(3)"));
}

TEST_F(VariantExpressions, AnUnsupportedFftIsNamedWithItsLine) {
  json["ffts"]["Second"] = "100000";
  EXPECT_THAT(compile(),
              test::IsRefused(1, fmt::format("pair.json:{}: Second, 100000", line_with(json.dump(1), "100000"))));
}

TEST_F(VariantExpressions, AConvolutionOnAClusterIsLaunchedWithItsBlocksAndOnlyByTheNativeBackEnd) {
  json["ffts"] = {{"First", "16384,convolution,cluster,in=8192,ept=16,blocks=2"}};
  json["kernel"] = "convolve<First>";
  json["require"] = "First::stride == 1024";
  json["grid"] = "3 * First::blocks_per_fft";
  const std::string source =
      R"(template <class Conv> __global__ void convolve(const float2* input, float2* output, int) {
    extern __shared__ __align__(16) unsigned char scratch[];
    float2 values[Conv::storage_size];
    for (unsigned i = 0; i < Conv::input_ept; ++i) values[i] = input[Conv::input_index(i)];
    Conv().forward(values, scratch);
    output[0] = values[0];
  })";
  const test::Outcome outcome = compile({"--budget", "0.1s", "--emit", "out"}, source);
  ASSERT_THAT(outcome, ExitsWith(0));
  EXPECT_THAT(read("out/tuned_convolve.hpp"), test::AllOf(HasSubstr("Cluster()"), HasSubstr("InputLength<8192>"),
                                                          HasSubstr("grid{6, 1, 1}"), HasSubstr("cluster{2, 1, 1}")));
  if (std::string_view(CUFFTDX_INCLUDE).empty()) return;
  EXPECT_THAT(compile({"--backend", "cufftdx", "--cufftdx", CUFFTDX_INCLUDE}, source),
              test::IsRefused(1, "has no convolution"));
}

TEST_F(VariantExpressions, WorkWithCufftdxsHeaders) {
  if (std::string_view(CUFFTDX_INCLUDE).empty()) GTEST_SKIP() << "cuFFTDx was not named when the tests were configured";
  expect_two_ffts_with(CUFFTDX_INCLUDE);
}

TEST_F(VariantExpressions, WorkWithLibmathdx) {
  if (std::string_view(LIBMATHDX_FOLDER).empty())
    GTEST_SKIP() << "libmathdx was not named when the tests were configured";
  expect_two_ffts_with(LIBMATHDX_FOLDER);
}

TEST_F(VariantExpressions, TheTileExampleBuildsWithItsTunedHeader) {
  const fs::path example = data_folder() / "kernels/examples/tile_fft";
  ASSERT_THAT(fftune({"sweep", "--kernel", example / "tile_fft.json", "--compile-only", "--sm", "900", "--ept", "8,16",
                      "--ffts-per-block", "32", "--budget", "0.1s", "--emit", "out"}),
              ExitsWith(0));
  EXPECT_THAT(run({NVCC, "-std=c++17", "-arch=sm_90", "-ptx", test::kLibraryInclude, "-Iout", example / "main.cu"}),
              ExitsWith(0));
}

TEST_F(OnGpu, AVariantMustGiveTheExpectedOutput) {
  // Each thread transforms one value repeated, so only bin 0 is not zero.
  Json json = pair_kernel_json();
  json["ffts"] = {{"First", "4,ept=4,fpb=32"}, {"Second", "2,ept=2,fpb=32"}};
  json["grid"] = 1;
  json["arguments"][0] = {{"buffer", "complex64"}, {"file", "in.bin"}};
  json["arguments"][1] = {{"buffer", "complex64"}, {"output", true}, {"expected", "out.bin"}};
  write("pair.cu", kPairSource);
  write("in.bin", to_bytes(NumberType::fp32, Numbers{1, 3}));
  const Flags flags{{"kernel", written_file("pair.json", json.dump())}};
  write("out.bin", to_bytes(NumberType::fp32, Numbers{4, 6}));
  EXPECT_EQ(sweep(flags, default_worker_options()).error, 0);
  write("out.bin", to_bytes(NumberType::fp32, Numbers{4, 7}));
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"expected output"}, [&] { sweep(flags, default_worker_options()); }));
}

}  // namespace
}  // namespace fftune::tool
