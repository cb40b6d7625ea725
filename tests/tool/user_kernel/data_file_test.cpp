#include "user_kernel/data_file.hpp"

#include "support/sweep_sandbox.hpp"
#include "workloads/numbers.hpp"

namespace fftune::tool {
namespace {

class NpyFiles : public SweepSandbox {
 protected:
  /// As numpy.save writes it.
  fs::path saved(std::string_view dtype, std::string_view shape, const std::string& data,
                 std::string_view order = "False") const {
    const std::string header = fmt::format(
        "{:<117}\n", fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}", dtype, order, shape));
    return written_file("a.npy", std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + data);
  }

  static Numbers loaded(const fs::path& file, NumberType type) {
    return to_numbers(type, read_numbers(describe_npy_file(file, type), type));
  }

  const Numbers numbers{1, -2, 0.5, 4};
};

TEST_F(NpyFiles, ComplexValuesArePairsAndTakeTheBuffersPrecision) {
  EXPECT_EQ(loaded(saved("<c8", "(2,)", to_bytes(NumberType::fp32, numbers)), NumberType::fp32), numbers);
  EXPECT_EQ(loaded(saved("<c16", "(1, 2)", to_bytes(NumberType::fp64, numbers)), NumberType::fp32), numbers);
  EXPECT_EQ(loaded(saved("<f4", "(2, 2)", to_bytes(NumberType::fp32, numbers)), NumberType::bf16), numbers);
}

TEST_F(NpyFiles, Bf16MayComeAsItsBits) {
  for (const char* dtype : {"<V2", "|V2", "<u2", "<i2"})
    EXPECT_EQ(loaded(saved(dtype, "(2,)", std::string("\x80\x3F\x00\xC0", 4)), NumberType::bf16), (Numbers{1, -2}))
        << dtype;
}

TEST_F(NpyFiles, OneAxisHasNoOrderAndNoAxisIsOneNumber) {
  EXPECT_EQ(loaded(saved("<f8", "(4, 1)", to_bytes(NumberType::fp64, numbers), "True"), NumberType::fp64), numbers);
  EXPECT_EQ(loaded(saved("|u1", "()", "\x07"), NumberType::uint8), Numbers{7});
}

TEST_F(NpyFiles, AnArchiveOrAnArrayOfAnotherNameIsNotTakenForRawNumbers) {
  fs::rename(saved("<f4", "(4,)", to_bytes(NumberType::fp32, numbers)), path("a.bin"));
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"a.bin", "end in .npy"},
                         [&] { describe_data_file(path("a.bin"), NumberType::fp32); }));
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"a.npz", "archive"},
                         [&] { describe_data_file(written_file("a.npz", "PK\3\4more"), NumberType::fp32); }));
  EXPECT_EQ(describe_data_file(written_file("short.bin", "PK"), NumberType::uint8).count, 2);
}

TEST_F(NpyFiles, WhatWouldBeMisreadIsRefused) {
  const std::string data = to_bytes(NumberType::fp32, numbers);
  const auto is_refused = [](const std::string& words, const fs::path& file) {
    return fails_with(ExitCode::bad_input, {"a.npy", words}, [&] { loaded(file, NumberType::fp32); });
  };
  EXPECT_TRUE(is_refused("Fortran", saved("<f4", "(2, 2)", data, "True")));
  EXPECT_TRUE(is_refused("big-endian", saved(">f4", "(4,)", data)));
  EXPECT_TRUE(is_refused("holds int32", saved("<i4", "(4,)", data)));
  EXPECT_TRUE(is_refused("not a number type", saved("|O", "(4,)", data)));
  EXPECT_TRUE(is_refused("its shape takes", saved("<f4", "(5,)", data)));
  EXPECT_TRUE(is_refused("elements", saved("<f4", "(2000000000, 2000000000, 2000000000)", data)));
  EXPECT_TRUE(is_refused("numpy.save", written_file("a.npy", data)));
  EXPECT_TRUE(is_refused("damaged", written_file("a.npy", std::string("\x93NUMPY\x01\x00\x76\x00{", 11))));
}

}  // namespace
}  // namespace fftune::tool
