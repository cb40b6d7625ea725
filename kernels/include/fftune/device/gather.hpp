// Lets each thread fetch elements from any position: taken[i] = offered[position_i], with `offered` in natural order.
#pragma once

#include "team.hpp"

namespace fftune::device {

struct Wanted {
  plan::Address position;
  Interval among;  ///< holds every thread's position, and is known when compiling
};

template <class Core, unsigned Count, unsigned Out>
class SharedGather {
 public:
  FFTUNE_DEVICE SharedGather(Team& team, const Wanted (&wanted)[Out]) : team_(team), wanted_(wanted) {}

  template <class Unit, unsigned In>
  FFTUNE_DEVICE void operator()(const Unit (&offered)[In], Unit (&taken)[Out]) const {
    // Cut as the executed size would be, since the shared memory was sized for that.
    constexpr unsigned kSlots = plan::gather_slots_per_round(Core::described(), Core::kSize);
    constexpr unsigned kWindow = kSlots * Core::kThreads;
    FFTUNE_UNROLL
    for (unsigned round = 0; round < plan::ceil_div(Count, kWindow); ++round) {
      const Interval window{round * kWindow, (round + 1) * kWindow};
      team_.sync();
      FFTUNE_UNROLL
      for (unsigned i = 0; i < kSlots; ++i) {
        const unsigned slot = round * kSlots + i;
        const plan::Address own{static_cast<int>(team_.thread()), static_cast<int>(i * Core::kThreads)};
        if (team_.holds(slot, {0, Count})) team_.store(team_.scratch<Unit>(own), offered[slot]);
      }
      team_.sync();
      FFTUNE_UNROLL
      for (unsigned i = 0; i < Out; ++i) {
        const plan::Address other{wanted_[i].position.own, wanted_[i].position.fixed - static_cast<int>(window.first)};
        if (is_in(wanted_[i], window)) taken[i] = gpu::load_shared(team_.scratch<Unit>(other));
      }
    }
  }

 private:
  static FFTUNE_DEVICE bool is_in(const Wanted& wanted, Interval window) {
    if (wanted.among.first >= window.end || wanted.among.end <= window.first) return false;
    const auto position = static_cast<unsigned>(wanted.position.sum());
    return (wanted.among.first >= window.first || position >= window.first) &&
           (wanted.among.end <= window.end || position < window.end);
  }

  Team& team_;
  const Wanted (&wanted_)[Out];
};

/// `Count` elements are offered, at most the executed size. Every position must be below it.
template <class Core, unsigned Count, unsigned In, unsigned Out>
FFTUNE_DEVICE void gather(const typename Core::Value (&offered)[In], const Wanted (&wanted)[Out],
                          typename Core::Value (&taken)[Out], Team& team) {
  transfer<Core>(offered, taken, SharedGather<Core, Count, Out>(team, wanted));
}

/// Returns, in thread `To`, the part that thread `From` gives. Other threads get nothing of use.
template <unsigned From, unsigned To, class Part>
FFTUNE_DEVICE Part hand_over(Part part, Team& team) {
  if constexpr (From != To) {
    team.sync();
    if (team.thread() == From) team.store(team.scratch<Part>(), part);
    team.sync();
    part = gpu::load_shared(team.scratch<Part>());
  }
  return part;
}

}  // namespace fftune::device
