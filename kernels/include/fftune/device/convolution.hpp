// What Bluestein's and Rader's algorithms share: a cyclic convolution, inverse(forward(a)·B), where the workspace holds
// B, the filter's spectrum divided by the length.
#pragma once

#include "family.hpp"
#include "stockham.hpp"

namespace fftune_impl::device {

template <class Core>
FFTUNE_DEVICE void apply_filter(typename Core::Value (&spectrum)[Core::kSlots], const Team& team,
                                WorkspaceView workspace) {
  constexpr unsigned kSlots = plan::slots(Core::described());
  FFTUNE_UNROLL
  for (unsigned i = 0; i < kSlots; ++i)
    spectrum[i] = spectrum[i] * workspace.load<Core, typename Core::Value>(0, team, i);
}

template <class Core>
FFTUNE_DEVICE void inverse_stockham(typename Core::Value (&values)[Core::kSlots], Team& team) {
  team.forget_lane();
  swap_parts(values);
  Stockham<Core>::run(values, team);
  swap_parts(values);
}

}  // namespace fftune_impl::device
