// Visits the slots of a thread that hold an element, for a description's load, store and for_each_bin.
#pragma once

#include "../device/conditional.hpp"
#include "complex.hpp"

namespace fftune_impl {

/// Where an element is. A transform has one axis, so this converts to the index. That has 64 bits: a sum in 32 could
/// wrap, so the compiler would give each slot an address of its own in place of a constant offset.
struct Coordinates {
  using Index = unsigned long long;

  Index index;

  FFTUNE_CONSTEXPR Index operator[](unsigned /*axis*/) const { return index; }

  FFTUNE_CONSTEXPR operator Index() const { return index; }
};

namespace detail {

/// Slot i holds the element first + i·Stride, if that is below the length.
template <unsigned Stride, unsigned Length>
struct Strided {
  unsigned first;

  /// Calls `visit` with each slot and its element. Only the last slot is tested at run time.
  template <class Visit>
  FFTUNE_DEVICE void each(Visit visit) const {
    FFTUNE_UNROLL
    for (unsigned i = 0; i < (Length + Stride - 1) / Stride; ++i) {
      if ((i + 1) * Stride <= Length || first + i * Stride < Length)
        visit(i, Coordinates{Coordinates::Index{first} + i * Stride});
    }
  }
};

/// The caller's array, as slots of `Element`. Complex ones keep the caller's type, such as float2.
template <class Element, class Value, class T>
FFTUNE_DEVICE auto* slots_of(T* values) {
  static_assert(sizeof(T) == sizeof(Value), "fftune: the array's elements must be the size of FFT::value_type");
  using Real = typename device::Conditional<kSame<T, const T>, const Element, Element>::type;
  return reinterpret_cast<typename device::Conditional<sizeof(Element) == sizeof(T), T, Real>::type*>(values);
}

/// The caller's array, as slots of the type that a pointer has.
template <class Pointed, class Element, class Value, class T>
FFTUNE_DEVICE Pointed* slots_like(T* values) {
  static_assert(sizeof(Pointed) == sizeof(Element),
                "fftune: the pointer's elements must be the size of FFT::input_type to load, and of FFT::output_type "
                "to store; to convert them, pass a function");
  return reinterpret_cast<Pointed*>(slots_of<Element, Value>(values));
}

}  // namespace detail
}  // namespace fftune_impl
