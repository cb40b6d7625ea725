#include "user_kernel/kernel_file.hpp"

#include "support/sweep_sandbox.hpp"
#include "support/user_kernel.hpp"

namespace fftune::tool {
namespace {

class KernelFiles : public SweepSandbox {
 protected:
  KernelFile read(const std::string& text) const {
    written_file("power.cu", kPowerSource);
    written_file("taps.bin", std::string(24, '\0'));
    return read_kernel_file(written_file("power.json", text));
  }

  static const std::vector<Argument>& arguments_of(const KernelFile& file) {
    return file.tuning.sizes.at(0).arguments.arguments;
  }

  KernelFile read_with(const std::string& pointer, const std::string& value) const {
    Json json = power_kernel_json();
    json[Json::json_pointer(pointer)] = parse_json(value);
    return read(json.dump());
  }
};

TEST_F(KernelFiles, InputsAreRandomAndOutputsPoisonedByDefault) {
  const KernelFile file = read(power_kernel_json().dump());
  EXPECT_EQ(file.source, path("power.cu"));
  EXPECT_EQ(file.origin.defines.at("N"), "16");
  const auto& input = std::get<BufferArgument>(arguments_of(file).at(0));
  EXPECT_EQ(input.count, 32768);
  EXPECT_EQ(input.fill, Fill::random);
  EXPECT_EQ(std::get<BufferArgument>(arguments_of(file).at(1)).fill, Fill::poison);
}

TEST_F(KernelFiles, ADataFileGivesItsOwnCount) {
  const KernelFile file = read_with("/arguments/0", R"({"buffer": "double", "file": "taps.bin"})");
  EXPECT_EQ(std::get<BufferArgument>(arguments_of(file).at(0)).count, 3);
}

TEST_F(KernelFiles, AWholeNumberKeepsAllOfItsBits) {
  const auto bits = [&](std::string_view type, auto value) {
    const KernelFile file = read_with("/arguments/2", Json{{"scalar", type}, {"value", value}}.dump());
    return std::get<ScalarArgument>(arguments_of(file).at(2)).integer;
  };
  EXPECT_EQ(bits("int64", -1234567890123456789), static_cast<std::uint64_t>(-1234567890123456789));
  EXPECT_EQ(bits("int64", INT64_MAX), INT64_MAX);
  EXPECT_EQ(bits("uint64", UINT64_MAX), UINT64_MAX);
  EXPECT_EQ(bits("int8", 127.0), 127);
}

TEST_F(KernelFiles, TheHashFollowsValuesAndNotHowTheFileWasSaved) {
  const std::uint64_t hash = read(power_kernel_json().dump()).hash;
  EXPECT_EQ(read("\xEF\xBB\xBF" + nlohmann::json(power_kernel_json()).dump(4) + "\r\n").hash, hash);
  EXPECT_NE(read_with("/grid", "600").hash, hash);
}

TEST_F(KernelFiles, MistakesNameTheFileAndTheCause) {
  const std::array<std::string, 3> mistakes[] = {{"/version", "3", "version"},
                                                 {"/version", "1", "CHANGELOG.md"},
                                                 {"/source", R"("absent.cu")", "absent.cu"},
                                                 {"/source", R"("a\"\n#error.cu")", "#include"},
                                                 {"/kernel", R"x("power); evil(")x", "name of a function"},
                                                 {"/defines/N", R"("16\n#error")", "one line"},
                                                 {"/defines/two words", "1", "macro"},
                                                 {"/includes", R"(["absent"])", "not a folder"},
                                                 {"/ffts/FFT", R"({"size": 8, "sise": 8})", "sise"},

                                                 {"/tolerance", "-1", "tolerance"},
                                                 {"/colour", "1", "colour"},
                                                 {"/arguments/0/count", "4000000000", "at most"},

                                                 {"/arguments/0/file", R"("taps.bin")", "6 numbers"},
                                                 {"/arguments/1/output", "false", "nothing to check"},
                                                 {"/arguments/2", R"({"scalar": "uint32", "value": -1})", "argument 3"},
                                                 {"/arguments/2", R"({"scalar": "int32", "value": 1.5})", "int32"},
                                                 {"/arguments/2", R"({"value": 1})", "scalar"}};
  for (const auto& mistake : mistakes) {
    EXPECT_TRUE(fails_with(ExitCode::bad_input, {"power.json:1: ", mistake[2]}, [&] {
      read_with(mistake[0], mistake[1]);
    })) << mistake[0];
  }
}

}  // namespace
}  // namespace fftune::tool
