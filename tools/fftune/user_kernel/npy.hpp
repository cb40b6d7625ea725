// The header of a file from numpy.save.
#pragma once

#include <istream>
#include <vector>

#include "model/arguments.hpp"

namespace fftune::tool {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

/// What a buffer or an array holds.
struct ElementType {
  NumberType type;
  unsigned numbers = 1;  ///< 2 if it is complex
};

struct NpyHeader {
  ElementType element;
  bool is_big_endian = false;
  bool is_fortran_order = false;
  std::vector<std::uint64_t> shape;
  std::uint64_t elements = 1;
};

/// Leaves the stream at the first number. Throws bad input unless the array is one of plain numbers.
NpyHeader read_npy_header(std::istream& stream);

}  // namespace fftune::tool
