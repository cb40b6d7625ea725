// The variants of a kernel at one size: the product of an axis for each tuned FFT and one for each parameter.
#pragma once

#include <cstdint>
#include <map>

#include "user_kernel/tuning.hpp"

namespace fftune::tool {

/// Before the requirements.
constexpr std::uint64_t kMostVariants = 5'000'000;

/// A variant's place in the product.
using VariantNumber = std::uint32_t;

struct FftOption {
  Candidate candidate;
  /// See `Inclusion`. It acts on all FFTs of a program, so those of a variant must agree on it.
  std::optional<std::string> macro;
  /// How much slower than the first it is taken to be before anything is timed, as a logarithm.
  double handicap = 0;
  Problem problem;           ///< with its SM
  unsigned alternative = 0;  ///< the place of that among the FFT's
};

class VariantSpace {
 public:
  /// `options` has a list for each FFT that is no inverse. Throws bad input past kMostVariants.
  VariantSpace(std::vector<NamedFft> ffts, std::vector<std::vector<FftOption>> options,
               std::vector<TunedParameter> parameters);

  /// The FFTs' axes come first.
  const std::vector<std::vector<FftOption>>& fft_axes() const { return options_; }

  const std::vector<size_t>& lengths() const { return lengths_; }

  VariantNumber size() const { return static_cast<VariantNumber>(strides_.back() * lengths_.back()); }

  size_t coordinate(VariantNumber number, size_t axis) const { return number / strides_[axis] % lengths_[axis]; }

  VariantNumber moved(VariantNumber number, size_t axis, size_t to) const {
    return static_cast<VariantNumber>(number + (to - coordinate(number, axis)) * strides_[axis]);
  }

  /// Of the FFT or the parameter. Empty if there is none of that name.
  std::optional<size_t> axis_of(std::string_view name) const;

  bool agrees_on_macro(VariantNumber number) const;

  Variant variant(VariantNumber number) const;

  /// Empty if it is not in this space.
  std::optional<VariantNumber> find(const Variant& variant) const;

 private:
  std::vector<NamedFft> ffts_;
  std::vector<size_t> axis_of_fft_;
  std::vector<std::vector<FftOption>> options_;
  std::vector<TunedParameter> parameters_;
  std::vector<size_t> lengths_;
  std::vector<size_t> strides_;
};

}  // namespace fftune::tool
