// A codelet is the butterfly of a prime power, from a cycle of x to a cycle of y. The two may be the same.
//
//   codelet(Length<R>{}, x, from, y, to)             y[k] = Σ x[r]·exp(−2πi·rk/R)
//   codelet(Length<R>{}, x, from, y, to, w)          the same with the CodeletTwiddles w
//
// Those of 2, 3, 5 and 7 are generated. A larger prime's would lengthen every compile, and few sizes have one.
#pragma once

#include "../generated/codelets.hpp"
#include "prime_butterfly.hpp"

namespace fftune_impl::device {

template <unsigned P, class Part>
FFTUNE_DEVICE void codelet(Length<P> /*unused*/, const Value<Part>* x, Cycle from, Value<Part>* y, Cycle to) {
  Value<Part> column[P];
  repeat<P>([&](unsigned r) { column[r] = x[at(from, r)]; });
  prime_butterfly(column);
  repeat<P>([&](unsigned k) { y[at(to, k)] = column[k]; });
}

template <unsigned P, class Part, class Twiddles, unsigned... Each>
FFTUNE_DEVICE void twiddled_prime_butterfly(Value<Part> (&x)[P], const Twiddles& w, Indices<Each...> /*unused*/) {
  const Value<Part> powers[P] = {{}, w.template of<P, 0, Each + 1>()...};
  prime_butterfly(x, powers);
}

template <unsigned P, class Part, class Twiddles>
FFTUNE_DEVICE void codelet(Length<P> /*unused*/, const Value<Part>* x, Cycle from, Value<Part>* y, Cycle to,
                           const Twiddles& w) {
  Value<Part> column[P];
  repeat<P>([&](unsigned r) { column[r] = x[at(from, r)]; });
  twiddled_prime_butterfly(column, w, IndicesBelow<P - 1>{});
  repeat<P>([&](unsigned k) { y[at(to, k)] = column[k]; });
}

}  // namespace fftune_impl::device
