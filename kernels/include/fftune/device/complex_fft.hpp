// X[k] = Σ x[n]·exp(∓2πi·nk/N), in place, by the plan's algorithm. Only a split plan leaves natural order.
#pragma once

#include "bluestein.hpp"
#include "rader.hpp"

namespace fftune_impl::device {

template <class Core>
FFTUNE_DEVICE void forward_fft(typename Core::Value (&x)[Core::kElements], Team& team, WorkspaceView workspace) {
  constexpr plan::Algorithm kAlgorithm = Core::described().algorithm;
  if constexpr (kAlgorithm == plan::Algorithm::bluestein) {
    bluestein<Core>(x, team, workspace);
  } else if constexpr (kAlgorithm == plan::Algorithm::rader) {
    rader<Core>(x, team, workspace);
  } else if constexpr (Core::described().split) {
    Core::run(x, team);
  } else if constexpr (Core::kSlots == Core::kElements) {
    Stockham<Core>::run(x, team);
  } else {
    typename Core::Value values[Core::kSlots] = {};
    copy_slots(x, values);
    Stockham<Core>::run(values, team);
    copy_slots(values, x);
  }
}

template <class Core>
FFTUNE_DEVICE void inverse_fft(typename Core::Value (&x)[Core::kElements], Team& team, WorkspaceView workspace) {
  swap_parts(x);
  forward_fft<Core>(x, team, workspace);
  swap_parts(x);
}

}  // namespace fftune_impl::device
