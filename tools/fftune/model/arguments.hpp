// What a user's kernel is launched with.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "model/names.hpp"

namespace fftune::tool {

enum class NumberType { fp16, bf16, fp32, fp64, int8, int16, int32, int64, uint8, uint16, uint32, uint64 };

const Vocabulary& vocabulary(NumberType);
unsigned byte_size(NumberType type);
bool is_integral(NumberType type);
NumberType number_type(Precision precision);

/// What a buffer holds before each launch. Poison is a NaN in every floating-point type.
enum class Fill { poison, zeros, random, file };

/// Raw little-endian numbers, or with an offset an array behind NumPy's header.
struct DataFile {
  std::string path;
  NumberType type = NumberType::fp32;  ///< converted if the buffer has another
  std::uint64_t offset = 0;
  std::uint64_t count = 0;  ///< of the numbers that it gives the buffer
};

constexpr size_t kMostArguments = 64;
constexpr std::uint64_t kLargestBuffer = std::uint64_t{1} << 30;

struct BufferArgument {
  std::string name;
  NumberType type = NumberType::fp32;
  std::uint64_t count = 0;  ///< with a complex value as two
  Fill fill = Fill::poison;
  std::optional<DataFile> file;
  bool is_output = false;
  std::optional<DataFile> expected;
  bool is_complex = false;

  std::uint64_t bytes() const { return count * byte_size(type); }
};

struct ScalarArgument {
  NumberType type = NumberType::uint32;
  double real = 0;            ///< if the type is floating-point
  std::uint64_t integer = 0;  ///< otherwise, in two's complement
};

struct WorkspaceArgument {
  size_t fft = 0;  ///< its place among the kernel's
};

using Argument = std::variant<BufferArgument, ScalarArgument, WorkspaceArgument>;

}  // namespace fftune::tool
