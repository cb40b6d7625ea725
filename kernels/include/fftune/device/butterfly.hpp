// The DFT of R values with no twiddle: X[k] = Σ x[r]·exp(−2πi·rk/R).
//
// With R = A·B for coprime A and B it is two-dimensional, and needs none inside either (Good and Thomas). Row b has the
// elements A·b + B·a, and X[k] is output k mod B of column k mod A.
#pragma once

#include "codelet.hpp"

namespace fftune_impl::device {

template <unsigned R, class Part>
FFTUNE_DEVICE void butterfly(const Value<Part>* x, Cycle from, Value<Part>* y, Cycle to);

/// The multiple of `factor` that is 1 modulo `other`.
FFTUNE_CONSTEXPR unsigned unit_multiple(unsigned factor, unsigned other) {
  unsigned multiple = factor;
  while (multiple % other != 1) multiple += factor;
  return multiple;
}

template <class Part, unsigned... Column, unsigned... Row>
FFTUNE_DEVICE void good_thomas(const Value<Part>* x, Cycle from, Value<Part>* y, Cycle to,
                               Indices<Column...> /*unused*/, Indices<Row...> /*unused*/) {
  constexpr unsigned kWidth = sizeof...(Column);
  constexpr unsigned kHeight = sizeof...(Row);
  constexpr unsigned kRadix = kWidth * kHeight;
  constexpr unsigned kAcross = unit_multiple(kHeight, kWidth);
  constexpr unsigned kDown = unit_multiple(kWidth, kHeight);
  Value<Part> rows[kRadix];
  (codelet(Length<kWidth>{}, x, decimated(from, kWidth * Row, kHeight), rows, cycle(kWidth * Row, 1, kRadix)), ...);
  (butterfly<kHeight>(rows, cycle(Column, kWidth, kRadix), y, decimated(to, Column * kAcross, kDown)), ...);
}

/// Each cycle must close after R elements.
template <unsigned R, class Part>
FFTUNE_DEVICE void butterfly(const Value<Part>* x, Cycle from, Value<Part>* y, Cycle to) {
  constexpr unsigned kPower = plan::first_prime_power(R);
  if constexpr (kPower == R) {
    codelet(Length<R>{}, x, from, y, to);
  } else {
    good_thomas(x, from, y, to, IndicesBelow<kPower>{}, IndicesBelow<R / kPower>{});
  }
}

template <class Part, unsigned R>
FFTUNE_DEVICE void butterfly(Value<Part> (&x)[R]) {
  if constexpr (R > 1) butterfly<R>(x, cycle(0, 1, R), x, cycle(0, 1, R));
}

}  // namespace fftune_impl::device
