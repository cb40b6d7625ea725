// X[k] = Σ x[r]·w^r·exp(−2πi·rk/R) by decimation in time, with no separate pass for the twiddle w.
//
// The level of size L = P·M joins P transforms Y of size M into one, for each of the R/L residues of r:
//
//   X[m + n·M] = Σ Y_q[m]·t^q·exp(−2πi·qn/P),   t = w^(R/L)·exp(−2πi·m/L).
//
// A codelet runs all the levels of one prime.
#pragma once

#include "codelet.hpp"
#include "derived_twiddles.hpp"

namespace fftune_impl::device {

/// Runs the levels up to this size of a butterfly of this radix, on one residue. `rows` gives the twiddles that are
/// loaded, as for derive_twiddle.
template <unsigned Radix, unsigned Size, class Part, class Rows>
FFTUNE_DEVICE void run_levels(const Value<Part>* x, Cycle from, Value<Part>* y, Cycle to, const Rows& rows);

template <unsigned Radix, class Part, class Rows, unsigned... Residue, unsigned... Output>
FFTUNE_DEVICE void run_inner_and_outer_levels(const Value<Part>* x, Cycle from, Value<Part>* y, Cycle to,
                                              const Rows& rows, Indices<Residue...> /*unused*/,
                                              Indices<Output...> /*unused*/) {
  constexpr unsigned kOuter = sizeof...(Residue);
  constexpr unsigned kInner = sizeof...(Output);
  constexpr unsigned kSize = kOuter * kInner;
  Value<Part> inner[kSize];
  (run_levels<Radix, kInner>(x, decimated(from, Residue, kOuter), inner, cycle(kInner * Residue, 1, kSize), rows), ...);
  (codelet(Length<kOuter>{}, inner, cycle(Output, kInner, kSize), y, decimated(to, Output, kInner),
           CodeletTwiddles<Rows, Radix, kInner, Output>{rows}),
   ...);
}

template <unsigned Radix, unsigned Size, class Part, class Rows>
FFTUNE_DEVICE void run_levels(const Value<Part>* x, Cycle from, Value<Part>* y, Cycle to, const Rows& rows) {
  constexpr unsigned kOuter = plan::first_prime_power(Size);
  if constexpr (kOuter == Size) {
    codelet(Length<Size>{}, x, from, y, to, CodeletTwiddles<Rows, Radix, 1, 0>{rows});
  } else {
    run_inner_and_outer_levels<Radix>(x, from, y, to, rows, IndicesBelow<kOuter>{}, IndicesBelow<Size / kOuter>{});
  }
}

template <unsigned Radix, class Part, class Rows>
FFTUNE_DEVICE void cooley_tukey(Value<Part> (&x)[Radix], const Rows& rows) {
  run_levels<Radix, Radix>(x, cycle(0, 1, Radix), x, cycle(0, 1, Radix), rows);
}

}  // namespace fftune_impl::device
