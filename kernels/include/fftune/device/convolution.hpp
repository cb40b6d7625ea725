// What Bluestein's and Rader's algorithms share: a cyclic convolution, inverse(forward(a)·B), where the workspace holds
// B, the filter's spectrum divided by the length.
#pragma once

#include "../plan/workspace_layout.hpp"
#include "stockham.hpp"

namespace fftune_impl::device {

/// What a kernel gets of a workspace.
struct WorkspaceView {
  const unsigned char* tables = nullptr;

  /// This thread's entry in the given slot of the table at `offset`.
  template <class Core, class T>
  FFTUNE_DEVICE T load(unsigned offset, const Team& team, unsigned slot) const {
    return gpu::load_read_only(reinterpret_cast<const T*>(tables + offset) + team.thread() + slot * Core::kThreads);
  }
};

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
