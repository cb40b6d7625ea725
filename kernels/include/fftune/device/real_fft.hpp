// Real transforms in the normal mode, through a complex one of the same size N.
//
// Forward, the imaginary parts are zero. Backward, x[n] = Re Σ c[k]·X[k]·exp(2πi·nk/N) over k ≤ N/2, where c is 1 for
// the bins 0 and N/2 and 2 for the rest, so no thread needs the mirror image of another's bins.
#pragma once

#include "complex_fft.hpp"

namespace fftune_impl::device {

/// Sets the bins from 1 to below N/2 to twice their value, makes 0 and N/2 real, and leaves the rest alone.
template <class Core, complex_layout Layout, unsigned In>
FFTUNE_DEVICE void weigh_half_spectrum(const typename Core::Value (&spectrum)[In],
                                       typename Core::Value (&x)[Core::kElements], Team& team) {
  using Value = typename Core::Value;
  FFTUNE_UNROLL
  for (unsigned i = 0; i < plan::lesser(In, Core::kElements); ++i) {
    x[i] = choose(team.holds(i, {0, (Core::kSize + 1) / 2}), spectrum[i] + spectrum[i], x[i]);
  }
  x[0] = choose(team.thread() == 0, Value{spectrum[0].re, {}}, x[0]);
  if constexpr (Core::kSize % 2 == 0) {
    constexpr unsigned kSlot = Core::kSize / 2 / Core::kThreads;
    constexpr unsigned kThread = Core::kSize / 2 % Core::kThreads;
    Value nyquist{};
    if constexpr (Layout == complex_layout::packed) {
      nyquist.re = hand_over<Core, 0, kThread>(spectrum[0].im, team);
    } else {
      nyquist.re = spectrum[kSlot].re;
    }
    x[kSlot] = choose(team.thread() == kThread, nyquist, x[kSlot]);
  }
}

/// A family that has a better way specialises this for its Core.
template <class Core, complex_layout Layout>
struct NormalMode {
  template <unsigned In, unsigned Out>
  static FFTUNE_DEVICE void forward(const typename Core::Part (&reals)[In], typename Core::Value (&spectrum)[Out],
                                    Team& team, WorkspaceView workspace) {
    typename Core::Value x[Core::kElements];
    FFTUNE_UNROLL
    for (unsigned i = 0; i < Core::kElements; ++i) x[i] = {reals[i], {}};
    forward_fft<Core>(x, team, workspace);
    if constexpr (Layout == complex_layout::packed) {
      constexpr unsigned kNyquist = Core::kSize / 2;
      const auto nyquist = hand_over<Core, kNyquist % Core::kThreads, 0>(x[kNyquist / Core::kThreads].re, team);
      x[0].im = choose(team.thread() == 0, nyquist, x[0].im);
    }
    copy_slots(x, spectrum);
  }

  template <unsigned In, unsigned Out>
  static FFTUNE_DEVICE void inverse(const typename Core::Value (&spectrum)[In], typename Core::Part (&reals)[Out],
                                    Team& team, WorkspaceView workspace) {
    typename Core::Value x[Core::kElements] = {};
    if constexpr (Layout == complex_layout::full) {
      copy_slots(spectrum, x);
    } else {
      weigh_half_spectrum<Core, Layout>(spectrum, x, team);
    }
    inverse_fft<Core>(x, team, workspace);
    FFTUNE_UNROLL
    for (unsigned i = 0; i < Core::kElements; ++i) reals[i] = x[i].re;
  }
};

}  // namespace fftune_impl::device
