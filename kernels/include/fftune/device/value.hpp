// Complex arithmetic, spelled in the FMAs that it should become.
#pragma once

#include "../plan/roots.hpp"
#include "part.hpp"
#include "repeat.hpp"

namespace fftune_impl::device {

template <class Part>
struct alignas(2 * sizeof(Part)) Value {
  Part re;
  Part im;
};

template <class Part>
FFTUNE_CONSTEXPR Value<Part> to_value(plan::Turn turn) {
  return {to_part<Part>(turn.cos), to_part<Part>(-turn.sin)};
}

/// Part by part: a copy of the whole would pass through one wide integer, which the optimiser must take apart again.
template <class Part>
FFTUNE_DEVICE void set(Value<Part>* to, Part re, Part im) {
  to->re = re;
  to->im = im;
}

template <class Part>
FFTUNE_DEVICE Value<Part> operator+(Value<Part> a, Value<Part> b) {
  return {a.re + b.re, a.im + b.im};
}

template <class Part>
FFTUNE_DEVICE Value<Part> operator-(Value<Part> a, Value<Part> b) {
  return {a.re - b.re, a.im - b.im};
}

template <class Part>
FFTUNE_DEVICE Value<Part> operator-(Value<Part> a) {
  return {-a.re, -a.im};
}

template <class Part>
FFTUNE_DEVICE Value<Part> operator*(Value<Part> a, Value<Part> b) {
  return {fused(-a.im, b.im, a.re * b.re), fused(a.im, b.re, a.re * b.im)};
}

/// s·a + b
template <class Part>
FFTUNE_DEVICE Value<Part> scale_add(Part s, Value<Part> a, Value<Part> b) {
  return {fused(s, a.re, b.re), fused(s, a.im, b.im)};
}

/// w·a + b
template <class Part>
FFTUNE_DEVICE Value<Part> multiply_add(Value<Part> w, Value<Part> a, Value<Part> b) {
  return {fused(-w.im, a.im, fused(w.re, a.re, b.re)), fused(w.im, a.re, fused(w.re, a.im, b.im))};
}

/// a − b from a and the sum a + b, for when b itself was never formed.
template <class Part>
FFTUNE_DEVICE Value<Part> difference_from_sum(Value<Part> a, Value<Part> sum) {
  constexpr Part kTwo = to_part<Part>(2);
  return scale_add(kTwo, a, -sum);
}

template <class Part>
FFTUNE_DEVICE Value<Part> square(Value<Part> a) {
  return {fused(-a.im, a.im, a.re * a.re), (a.re + a.re) * a.im};
}

template <class Part>
FFTUNE_DEVICE Value<Part> conjugate(Value<Part> a) {
  return {a.re, -a.im};
}

template <class Part>
FFTUNE_DEVICE Value<Part> swap_parts(Value<Part> a) {
  return {a.im, a.re};
}

/// Taking the operands by value keeps them in registers: a conditional on array elements would choose an address.
template <class T>
FFTUNE_DEVICE T choose(bool condition, T if_true, T if_false) {
  if (condition) if_false = if_true;
  return if_false;
}

/// a·(−i)^quarters
template <class Part>
FFTUNE_DEVICE Value<Part> quarter_turns(Value<Part> a, unsigned quarters) {
  if (quarters % 2 == 1) a = {a.im, -a.re};
  return quarters % 4 >= 2 ? -a : a;
}

/// a·exp(−2πi·K/Order). Quarter turns are free, and two rotations that mirror each other share their two products.
template <unsigned K, unsigned Order, class Part>
FFTUNE_DEVICE Value<Part> rotated(const Value<Part>& a) {
  constexpr unsigned kQuarters = plan::nearest_quarter(K, Order) % 4;
  Part re = a.re;
  Part im = a.im;
  if constexpr (4 * K % Order != 0) {
    constexpr plan::Turn kRest = plan::beyond_quarter(K, Order);
    constexpr Part kCos = to_part<Part>(kRest.cos);
    constexpr Part kSin = to_part<Part>(kRest.sin);
    constexpr Part kMinusSin = to_part<Part>(-kRest.sin);
    re = fused(kSin, a.im, kCos * a.re);
    im = fused(kMinusSin, a.re, kCos * a.im);
  }
  if constexpr (kQuarters % 2 == 0) {
    return {kQuarters == 0 ? re : -re, kQuarters == 0 ? im : -im};
  } else {
    return {kQuarters == 1 ? im : -im, kQuarters == 1 ? -re : re};
  }
}

template <bool Swaps, class Part, unsigned... Each>
FFTUNE_DEVICE void copy_each(const Value<Part>* from, Value<Part>* to, Indices<Each...> /*unused*/) {
  (set(to + Each, Swaps ? from[Each].im : from[Each].re, Swaps ? from[Each].re : from[Each].im), ...);
}

/// Copies the slots that both arrays have.
template <class Part, unsigned In, unsigned Out>
FFTUNE_DEVICE void copy_slots(const Value<Part> (&from)[In], Value<Part> (&to)[Out]) {
  copy_each<false>(from, to, IndicesBelow<(In < Out ? In : Out)>{});
}

/// The inverse transform is the forward one between two of these.
template <class Part, unsigned Count>
FFTUNE_DEVICE void swap_parts(Value<Part> (&values)[Count]) {
  copy_each<true>(values, values, IndicesBelow<Count>{});
}

}  // namespace fftune_impl::device
