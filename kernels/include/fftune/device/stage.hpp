// The butterflies of one stage of plan/plan.hpp, with their twiddles.
#pragma once

#include "butterfly.hpp"
#include "cooley_tukey.hpp"
#include "team.hpp"
#include "twiddles.hpp"

namespace fftune_impl::device {

/// A Core that knows of zeros in its input overloads this (padding.hpp).
template <unsigned Radix, class Core, class Part>
FFTUNE_DEVICE void first_butterfly(Core /*unused*/, Value<Part>* x, Cycle slots) {
  butterfly<Radix>(x, slots, x, slots);
}

/// Runs this thread's butterfly number `b`, whose elements are `pitch` apart.
template <class Core, unsigned Index>
FFTUNE_DEVICE void run_butterfly(typename Core::Value* x, unsigned pitch, unsigned b, const Team& team) {
  constexpr plan::Stage kStage = plan::stage(Core::described(), Index);
  constexpr unsigned kRadix = kStage.radix;
  constexpr unsigned kSpan = kStage.span;
  constexpr bool kLast = kSpan == kStage.butterflies;
  const Cycle slots = cycle(0, pitch, kRadix * pitch);
  if constexpr (Index == 0) {
    first_butterfly<kRadix>(Core{}, x, slots);
  } else {
    using Twiddles = StageTwiddles<typename Core::Part, kSpan, kRadix, Core::described().twiddles>;
    // Reducing the constant first shows the compiler which butterflies have the same twiddles.
    const unsigned k = team.thread() + b * Core::kThreads % kSpan;
    run_levels<kRadix, kRadix>(x, slots, x, slots, Twiddles(kLast ? k : k % kSpan));
  }
}

/// Whether this thread has a butterfly of this number. It is asked just before that one would run.
template <class Core, unsigned Index, unsigned Number>
FFTUNE_DEVICE bool starts_butterfly(Team& team) {
  // Loading the twiddles again costs less than spilling them.
  if constexpr (Core::kCrowded && Index > 0) team.forget_lane();
  return is_between<Core::kThreads, Number, 0, plan::stage(Core::described(), Index).butterflies>(team.thread());
}

/// Runs this thread's butterflies of these numbers on the slots.
template <class Core, unsigned Index, unsigned... Number>
FFTUNE_DEVICE void run_butterflies([[maybe_unused]] typename Core::Value (&values)[Core::kSlots],
                                   [[maybe_unused]] Team& team, Indices<Number...> /*unused*/) {
  [[maybe_unused]] constexpr unsigned kPitch = plan::stage(Core::described(), Index).per_thread;
  ((starts_butterfly<Core, Index, Number>(team) ? run_butterfly<Core, Index>(values + Number, kPitch, Number, team)
                                                : void()),
   ...);
}

template <class Core, unsigned Index>
using AllButterflies = IndicesBelow<plan::stage(Core::described(), Index).per_thread>;

}  // namespace fftune_impl::device
