// Numbers as the GPU stores them, and as doubles.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/arguments.hpp"

namespace fftune::tool {

using Numbers = std::vector<double>;

/// Every byte of an output before a launch. It makes a NaN that no arithmetic yields.
constexpr int kPoison = 0xFF;

std::string to_bytes(NumberType type, std::span<const double> numbers);
Numbers to_numbers(NumberType type, std::string_view bytes);

/// From one type to another, with rounding to a floating-point one. Throws bad input for a value that it cannot hold.
std::string converted(NumberType from, std::string_view bytes, NumberType to);

/// Uniform in (−1, 1); whole numbers from 0 to 255 for an integral type, as far as it has them.
Numbers random_numbers(NumberType type, size_t count, std::uint64_t seed);

/// The relative L2 error over any number of pieces.
class Deviation {
 public:
  Deviation() = default;

  /// From the sums of the squares.
  Deviation(double difference, double norm) : difference_(difference), norm_(norm) {}

  void add(double actual, double expected) {
    difference_ += (actual - expected) * (actual - expected);
    norm_ += expected * expected;
  }

  /// Empty if a value was not finite, or all that was expected was zero.
  std::optional<double> relative_error() const;

 private:
  double difference_ = 0;
  double norm_ = 0;
};

}  // namespace fftune::tool
