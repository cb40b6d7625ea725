// Repetition with no loop. A transform inlines dozens of short loops, and the time that the optimiser takes to
// unroll them grows with the square of their number.
#pragma once

#include "../plan/portability.hpp"

namespace fftune_impl::device {

template <unsigned... Each>
struct Indices {
  template <unsigned Next>
  using And = Indices<Each..., Next>;
};

template <unsigned First, unsigned End>
struct Counted {
  using type = typename Counted<First, End - 1>::type::template And<End - 1>;
};

template <unsigned First>
struct Counted<First, First> {
  using type = Indices<>;
};

/// From `First` up to, but not including, `End`.
template <unsigned First, unsigned End>
using IndicesBetween = typename Counted<First, End>::type;

template <unsigned Count>
using IndicesBelow = IndicesBetween<0, Count>;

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
