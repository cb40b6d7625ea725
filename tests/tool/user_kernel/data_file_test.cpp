// NumPy wrote the files in arrays/. Those of three axes, and the complex one, hold the numbers from 0 to 23.
#include "user_kernel/data_file.hpp"

#include <numeric>

#include "support/sweep_sandbox.hpp"
#include "workloads/numbers.hpp"

namespace fftune::tool {
namespace {

const fs::path kArrays = SOURCE_FOLDER "/tests/tool/user_kernel/arrays";

class DataFiles : public SweepSandbox {
 protected:
  static Numbers loaded(const fs::path& file, NumberType type, unsigned numbers = 1) {
    return to_numbers(type, read_numbers(describe_data_file(kArrays / file, {type, numbers}), type));
  }

  static testing::AssertionResult is_refused(const fs::path& file, const std::string& words,
                                             ElementType buffer = {NumberType::fp32}) {
    return fails_with(ExitCode::bad_input, {file.filename(), words},
                      [&] { describe_data_file(kArrays / file, buffer); });
  }
};

TEST_F(DataFiles, AnArrayGivesItsValuesHoweverItWasSaved) {
  Numbers expected(24);
  std::iota(expected.begin(), expected.end(), 0);
  for (const char* file :
       {"float32.npy", "float16.npy", "fortran.npy", "big-endian.npy", "int64.npy", "version-3.npy"}) {
    for (const NumberType type : {NumberType::fp16, NumberType::fp32, NumberType::int32, NumberType::uint8})
      EXPECT_EQ(loaded(file, type), expected) << file << " as " << name(type);
  }
  EXPECT_EQ(loaded("complex-fortran-big-endian.npy", NumberType::fp32, 2), expected);
  EXPECT_EQ(loaded("scalar.npy", NumberType::uint8), Numbers{1});
}

TEST_F(DataFiles, RealsFillAComplexBufferUnlessTheyMayBePairs) {
  EXPECT_EQ(loaded("negative.npy", NumberType::fp32, 2), (Numbers{1, 0, -1, 0}));
  EXPECT_TRUE(is_refused("pairs.npy", "save it as complex", {NumberType::fp32, 2}));
  EXPECT_EQ(loaded("pairs.npy", NumberType::fp32).size(), 24);
}

TEST_F(DataFiles, AValueThatTheBufferCannotHoldIsNamed) {
  EXPECT_TRUE(is_refused("huge.npy", "not a value of int32", {NumberType::int32}));
  EXPECT_TRUE(is_refused("huge.npy", "not a value of fp16", {NumberType::fp16}));
  EXPECT_TRUE(is_refused("negative.npy", "holds -1", {NumberType::uint32}));
  EXPECT_TRUE(is_refused("half-way.npy", "holds 0.5", {NumberType::int64}));
  const DataFile huge = describe_data_file(kArrays / "huge.npy", {NumberType::uint64});
  EXPECT_EQ(read_numbers(huge, NumberType::uint64).substr(8), std::string("\1\0\0\0\0\0\0\x40", 8));
}

TEST_F(DataFiles, Bf16MayComeAsItsBits) {
  for (const char* file : {"bf16-bits.npy", "bf16-void.npy"})
    EXPECT_EQ(loaded(file, NumberType::bf16), (Numbers{1, -2})) << file;
  EXPECT_EQ(loaded("negative.npy", NumberType::bf16), (Numbers{1, -1}));
}

TEST_F(DataFiles, NoOtherFormatIsTakenForRawNumbers) {
  for (const char* file : {"table.csv", "savetxt.dat", "archive.npz"}) EXPECT_TRUE(is_refused(file, ".npy file"));
  EXPECT_TRUE(is_refused(written_file("TAPS.TXT", "taps"), ".npy file"));
  copy_file(kArrays / "float32.npy", path("renamed.bin"));
  EXPECT_TRUE(is_refused(path("renamed.bin"), "end in .npy"));
  EXPECT_EQ(loaded(written_file("short.dat", "12"), NumberType::uint8), (Numbers{'1', '2'}));
}

TEST_F(DataFiles, AnArrayOfNoNumbersOrADamagedOneIsRefused) {
  EXPECT_TRUE(is_refused("text.npy", "not a number type"));
  EXPECT_TRUE(is_refused("records.npy", "no plain array"));
  const std::string whole = read(kArrays / "float32.npy");
  EXPECT_TRUE(is_refused(written_file("a.npy", whole.substr(0, whole.size() - 4)), "its shape takes"));
  EXPECT_TRUE(is_refused(written_file("a.npy", whole.substr(0, 20)), "damaged"));
  EXPECT_TRUE(is_refused(written_file("a.npy", whole.substr(128)), "numpy.save"));
  EXPECT_TRUE(is_refused(written_file("a.npy", test::replaced(whole, "(2, 3, 4), }        ", "(2000000000, 4), }  ")),
                         "elements"));
}

}  // namespace
}  // namespace fftune::tool
