#include "support/sweep_sandbox.hpp"
#include "support/user_kernel.hpp"
#include "user_kernel/kernel_file.hpp"

namespace fftune::tool {
namespace {

class Tunings : public SweepSandbox {
 protected:
  static Json with(const std::string& pointer, const std::string& value, Json json = pair_kernel_json()) {
    json[Json::json_pointer(pointer)] = parse_json(value);
    return json;
  }

  KernelFile read(const std::string& text) const {
    write("pair.cu", kPairSource);
    return read_kernel_file(written_file("pair.json", text));
  }
};

TEST_F(Tunings, AnFftIsAnObjectAConfigOrAnInverse) {
  const Json json = with("/ffts", R"x({
      "First": {"size": 64, "type": "r2c", "real_mode": "folded", "ept": [16, 8]},
      "Second": "Size<32>() + Precision<double>() + ElementsPerThread<4>() + Block()",
      "Back": {"inverse_of": "First"}})x");
  const KernelFile file = read(json.dump());
  const std::vector<NamedFft>& ffts = file.tuning.sizes.at(0).ffts;
  EXPECT_EQ(file.kernel, "app::pair");
  EXPECT_EQ(describe(ffts.at(0).alternatives.at(0).problem), "64,fp32,r2c,folded,sm=0");
  EXPECT_THAT(ffts.at(0).alternatives.at(0).elements_per_thread, test::ElementsAre(8, 16));
  EXPECT_EQ(describe(ffts.at(1).alternatives.at(0).problem), "32,fp64,c2c,sm=0");
  EXPECT_THAT(ffts.at(1).alternatives.at(0).ffts_per_block, test::IsEmpty());
  EXPECT_EQ(ffts.at(2).inverse_of, 0);
}

TEST_F(Tunings, AnFftMayBeOnlyItsSizes) {
  const Tuning tuning = read(with("/ffts", R"({"First": 64, "Second": [8, 32]})").dump()).tuning;
  EXPECT_EQ(tuning.sizes.at(1).ffts.at(0).alternatives.at(0).problem.size, 64);
  EXPECT_EQ(tuning.sizes.at(1).ffts.at(1).alternatives.at(0).problem.size, 32);
}

TEST_F(Tunings, AlternativesGoInStepTooAndTheFirstNamesTheSize) {
  const KernelFile file =
      read(with("/ffts", R"({"First": {"one_of": [[60, 120], {"size": [64, 128], "ept": 8}, "256,fp16"]}})").dump());
  const SizedKernel& second = file.tuning.sizes.at(1);
  EXPECT_EQ(second.problem().size, 120);
  EXPECT_EQ(second.ffts.at(0).alternatives.at(1).problem.size, 128);
  EXPECT_THAT(second.ffts.at(0).alternatives.at(1).elements_per_thread, test::ElementsAre(8));
  EXPECT_EQ(second.ffts.at(0).alternatives.at(2).problem.size, 256);
  EXPECT_EQ(file.tolerance, 2e-2);
}

TEST_F(Tunings, ListsOfSizesAndFilesGoInStep) {
  write("small.bin", std::string(8, '\0'));
  write("large.bin", std::string(16, '\0'));
  const Json json = with("/arguments/0", R"({"buffer": "bf16", "file": ["small.bin", "large.bin"]})",
                         with("/ffts/Second", R"({"size": [8, 32]})"));
  const std::vector<SizedKernel> sizes = read(json.dump()).tuning.sizes;
  ASSERT_EQ(sizes.size(), 2);
  EXPECT_EQ(sizes[1].leading, 1);
  EXPECT_EQ(sizes[1].ffts[0].alternatives.at(0).problem.size, 16);
  EXPECT_EQ(sizes[1].ffts[1].alternatives.at(0).problem.size, 32);
  EXPECT_EQ(std::get<BufferArgument>(sizes[1].arguments.arguments[0]).count, 8);
  EXPECT_EQ(std::get<BufferArgument>(sizes[1].arguments.arguments[1]).count, 2 * 64);
}

TEST_F(Tunings, AConvolutionsLengthsGoInStepAndAClusterGivesTheLaunchItsOwn) {
  const Json json = with("/ffts", R"({"First": {"size": [1024, 2048], "convolution": true, "input_length": [512, 1024]},
                                      "Second": {"size": 65536, "cluster": true, "blocks_per_fft": [4, 8]}})");
  const Tuning tuning = read(json.dump()).tuning;
  EXPECT_EQ(describe(tuning.sizes.at(1).ffts.at(0).alternatives.at(0).problem),
            "2048,fp32,c2c,convolution,in=1024,sm=0");
  EXPECT_THAT(tuning.sizes.at(1).ffts.at(1).alternatives.at(0).blocks_per_fft, test::ElementsAre(4, 8));
  EXPECT_EQ(tuning.cluster.at(0).text, "Second::blocks_per_fft");
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"inverse()"},
                         [&] { read(with("/ffts/Back", R"({"inverse_of": "First"})", json).dump()); }));
}

TEST_F(Tunings, TheExpectedOutputGivesTheCountAndIsPartOfTheHash) {
  const Json json = with("/arguments/1", R"({"buffer": "half", "output": true, "expected": "out.bin"})");
  write("out.bin", "abcd");
  const KernelFile file = read(json.dump());
  EXPECT_EQ(std::get<BufferArgument>(file.tuning.sizes[0].arguments.arguments[1]).count, 2);
  EXPECT_EQ(file.tolerance, 2e-2);
  write("out.bin", "abce");
  EXPECT_NE(read(json.dump()).hash, file.hash);
}

TEST_F(Tunings, AComplexBufferTakesNoHalfValue) {
  write("real.bin", std::string(12, '\0'));
  const Json json = with("/arguments/0", R"({"buffer": "complex64", "file": "real.bin"})");
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"real.bin has 3 numbers"}, [&] { read(json.dump()); }));
}

TEST_F(Tunings, MistakesNameTheirLineHoweverTheFileWasSaved) {
  struct Mistake {
    std::string pointer, value, on_line, words;
  };

  const Mistake mistakes[] = {
      {"/kernel", R"("app::pair<First>; evil<1>")", "evil", "one expression"},
      {"/ffts/Second", R"("8,fp33")", "fp33", "unknown word"},
      {"/ffts/Second", R"({"size": 8, "colour": 1})", "Second\":", "colour"},
      {"/ffts/Second", R"("8,sm=800")", "sm=800", "--sm"},
      {"/ffts/Second", R"({"inverse_of": "Third"})", "Second\":", "earlier"},
      {"/ffts/Second", R"({"size": [8, 8]})", "Second\":", "once"},
      {"/ffts/Second", R"({"size": [8, 8], "convolution": true, "input_length": [2, 4]})", "Second\":", "once"},
      {"/ffts", R"({"First": {"size": [8, 16]}, "Second": {"size": [2, 4, 8]}})", "Second\":", "in step"},
      {"/ffts/Second", R"({"size": 8, "real_mode": ["normal", "folded"]})", "Second\":", "one_of"},
      {"/ffts/Second", R"({"one_of": []})", "Second\":", "1 to 16"},
      {"/ffts/Second", R"({"one_of": [8, 16], "type": "r2c"})", "Second\":", "no other key"},
      {"/ffts/Second", R"({"one_of": [8, {"inverse_of": "First"}]})", "Second\":", "plain FFTs"},
      {"/ffts/Second", R"({"one_of": [[8, 16], [10, 20, 30]]})", "Second\":", "in step"},
      {"/ffts/two words", R"("8")", "two words", "not a name"},
      {"/parameters/TILE", "[]", "TILE\":", "empty"},
      {"/parameters/TILE", "[1.5]", "TILE\":", "whole number"},
      {"/parameters/TILE", "[1, true]", "TILE\":", "mixes"},
      {"/parameters/First", "[1]", "\"First\": [", "names two things"},
      {"/parameters/grid", "[1]", "\"grid\": [", "fftune's own"},
      {"/require", R"(["true", "TILE > (1"])", "TILE > (1", "matching brackets"},
      {"/grid", R"("1\n#error")", "#error", "one expression"},
      {"/block", "[1, 2, 3, 4]", "\"block", "3 expressions"},
      {"/arguments/1/buffer", R"("complex")", "{\r\n   \"buffer\": \"complex\"", "complex64"},
      {"/arguments/2", R"({"workspace": "Third"})", "{\r\n   \"workspace", "First, Second"},
      {"/batch", "8", "batch", "unknown key"}};
  for (const auto& [pointer, value, on_line, words] : mistakes) {
    const std::string text = test::as_saved_on_windows(with(pointer, value).dump(1));
    const std::string place = fmt::format("pair.json:{}: ", line_with(text, on_line));
    EXPECT_TRUE(fails_with(ExitCode::bad_input, {place, words}, [&] { read(text); })) << value;
  }
  EXPECT_TRUE(
      fails_with(ExitCode::bad_input, {"pair.json:3: not valid JSON"}, [&] { read("{\n\"version\": 2,\n}\n"); }));
}

TEST_F(Tunings, AnFftMayHaveTheNameOfAnOperatorUnlessALaterOneNeedsThat) {
  const Json json = with("/ffts", R"({"Convolution": "64,convolution", "Block": "64"})");
  EXPECT_NO_THROW(read(json.dump()));
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"pair.json:1: ", "Block hides"},
                         [&] { read(with("/ffts/Last", "64", json).dump()); }));
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"Convolution hides"},
                         [&] { read(with("/ffts/Block", R"("64,convolution")", json).dump()); }));
}

TEST_F(Tunings, AParameterThatThePreprocessorWouldMissIsRefused) {
  const fs::path file = written_file("pair.json", pair_kernel_json().dump());
  for (const char* directive : {"#if MARGIN && TILE > 1", "  # ifndef TILE", "#define TILE 4"}) {
    write("pair.cu", fmt::format("// TILE\n{}\n", directive));
    EXPECT_TRUE(fails_with(ExitCode::bad_input, {"pair.cu:2: ", "TILE"}, [&] { read_kernel_file(file); })) << directive;
  }
  write("pair.cu", "#define ROWS (2 * TILE)\n#if TILES // TILE\n#pragma unroll TILE\n");
  EXPECT_NO_THROW(read_kernel_file(file));
}

TEST_F(Tunings, AParameterIsAlsoFoundBehindMacrosAndOnAContinuedLine) {
  const fs::path file = written_file("pair.json", with("/defines/HALF", R"("TILE / 2")").dump());
  const std::string macros = "#define ROWS (2 * TILE)\n#define AREA(x) x * ROWS\n#define TWICE(TILE) 2 * TILE\n";
  for (const char* directive : {"#if ROWS > 2", "#elif AREA(1)", "#if HALF", "#if MARGIN && \\\n  TILE"}) {
    write("pair.cu", test::as_saved_on_windows(macros + directive));
    EXPECT_TRUE(fails_with(ExitCode::bad_input, {"pair.cu:4: ", "TILE"}, [&] { read_kernel_file(file); })) << directive;
  }
  write("pair.cu", macros + "#ifndef ROWS\n#if defined(ROWS) || defined HALF || TWICE(2)\n");
  EXPECT_NO_THROW(read_kernel_file(file));
}

TEST_F(Tunings, TheHashFollowsTheOrderOfTheFftsAndOfNoOtherKeys) {
  Json json = pair_kernel_json();
  const std::uint64_t hash = read(json.dump()).hash;
  json.erase("version");
  EXPECT_EQ(read(with("/version", "2", json).dump(4)).hash, hash);
  EXPECT_NE(read(with("/ffts", R"({"Second": "8,fp32", "First": {"size": 16}})").dump()).hash, hash);
}

TEST_F(Tunings, TooManyCombinationsOfValuesAreRefusedAtOnce) {
  Json json = pair_kernel_json();
  for (const char* parameter : {"A", "B", "C", "D"}) json["parameters"][parameter] = {0, 1, 2, 3, 4, 5, 6, 7};
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"10000 combinations"}, [&] { read(json.dump()); }));
}

}  // namespace
}  // namespace fftune::tool
