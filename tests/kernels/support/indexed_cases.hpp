// The words that indexed_cases.inc uses.
#pragma once

#include <fftune/fft.hpp>
#include <fftune/inner_names.hpp>

namespace fftune::test {

using Forward = Direction<fft_direction::forward>;
using Inverse = Direction<fft_direction::inverse>;
using R2C = Type<fft_type::r2c>;
using C2R = Type<fft_type::c2r>;
template <complex_layout Layout>
using Folded = RealFFTOptions<Layout, real_mode::folded>;

/// An id leaves out the last radix.
template <unsigned Blocks, unsigned... Radices>
FFTUNE_CONSTEXPR plan::Id split_id() {
  plan::Plan plan{plan::Family::split, 1, 1, 1, sizeof...(Radices) + 1, {Radices...}};
  plan.blocks = Blocks;
  plan.elements = plan.radices[0];
  return plan::encode(plan);
}

template <unsigned Blocks, unsigned... Radices>
using Split = Implementation<split_id<Blocks, Radices...>()>;

}  // namespace fftune::test
