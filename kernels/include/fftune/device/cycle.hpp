// Which slots of an array a butterfly reads or writes.
#pragma once

#include "value.hpp"

namespace fftune_impl::device {

/// Element r is in slot (first + r·step) mod period. It is one integer, which folds away as a call is inlined.
enum class Cycle : unsigned {};

FFTUNE_DEVICE Cycle cycle(unsigned first, unsigned step, unsigned period) {
  return static_cast<Cycle>(first % period | step % period << 10 | period << 20);
}

FFTUNE_DEVICE unsigned period(Cycle slots) {
  return static_cast<unsigned>(slots) >> 20;
}

FFTUNE_DEVICE unsigned step(Cycle slots) {
  return static_cast<unsigned>(slots) >> 10 & 1023;
}

FFTUNE_DEVICE unsigned at(Cycle slots, unsigned r) {
  return ((static_cast<unsigned>(slots) & 1023) + r * step(slots)) % period(slots);
}

/// The elements first, first + each, ... of a cycle.
FFTUNE_DEVICE Cycle decimated(Cycle slots, unsigned first, unsigned each) {
  return cycle(at(slots, first), each * step(slots), period(slots));
}

/// Selects a codelet.
template <unsigned R>
struct Length {};

}  // namespace fftune_impl::device
