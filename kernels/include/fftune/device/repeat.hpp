// Repetition with no loop. A transform inlines dozens of short loops, and the time that the optimiser takes to
// unroll them grows with the square of their number.
#pragma once

#include "../plan/portability.hpp"

namespace fftune_impl::device {

template <unsigned... Each>
struct Indices {};

template <unsigned Count, unsigned... Each>
struct IndicesBelow : IndicesBelow<Count - 1, Count - 1, Each...> {};

template <unsigned... Each>
struct IndicesBelow<0, Each...> : Indices<Each...> {};

template <class Body, unsigned... Each>
FFTUNE_DEVICE void call_for_each(const Body& body, Indices<Each...> /*unused*/) {
  (body(Each), ...);
}

/// body(0), body(1), ... body(Count − 1)
template <unsigned Count, class Body>
FFTUNE_DEVICE void repeat(const Body& body) {
  call_for_each(body, IndicesBelow<Count>{});
}

}  // namespace fftune_impl::device
