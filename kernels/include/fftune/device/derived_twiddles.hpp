// Any twiddle t^q of cooley_tukey.hpp, from the rows that the scheme loads (plan/twiddle_rows.hpp).
//
// Each is derived where it is first used. The assembler takes its registers by the order that it is given, and all of
// a butterfly's twiddles at once would be as many as its values.
#pragma once

#include "../plan/twiddle_rows.hpp"
#include "value.hpp"

namespace fftune_impl::device {

/// For the level of this size and its output `Output`. `rows.load<row>()` gives a row of the scheme `Rows::kScheme`.
template <unsigned Radix, unsigned Size, unsigned Output, unsigned Power, class Rows>
FFTUNE_DEVICE auto derive_twiddle(const Rows& rows) {
  constexpr plan::TwiddleLevel kLevel = plan::twiddle_level(Rows::kScheme, Radix, Size);
  if constexpr (Output >= kLevel.outputs) {
    return rotated<Output * Power, Size>(derive_twiddle<Radix, Size, 0, Power>(rows));
  } else if constexpr (kLevel.powers == 0) {
    return square(rows.template load<kLevel.first_row - 1>());
  } else if constexpr ((Power - 1) % kLevel.power_step == 0) {
    return rows.template load<kLevel.row(Output, Power)>();
  } else if constexpr (Power % 4 == 0) {
    // Squaring a square would double the error again.
    return derive_twiddle<Radix, Size, Output, Power - 1>(rows) * derive_twiddle<Radix, Size, Output, 1>(rows);
  } else {
    return square(derive_twiddle<Radix, Size, Output, Power / 2>(rows));
  }
}

/// What a codelet sees of them. It runs the levels around those of size `Inner`, on their output `First`.
template <class Rows, unsigned Radix, unsigned Inner, unsigned First>
struct CodeletTwiddles {
  Rows rows;

  template <unsigned Size, unsigned Output, unsigned Power>
  FFTUNE_DEVICE auto of() const {
    return derive_twiddle<Radix, Size * Inner, First + Output * Inner, Power>(rows);
  }
};

}  // namespace fftune_impl::device
