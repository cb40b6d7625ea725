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
    cooley_tukey<kRadix>(x, slots, Twiddles(kLast ? k : k % kSpan));
  }
}

/// Runs this thread's butterflies from number `First` up to, but not including, `End`, on the slots.
template <class Core, unsigned Index, unsigned First, unsigned End>
FFTUNE_DEVICE void run_butterflies(typename Core::Value (&values)[Core::kSlots], Team& team) {
  constexpr plan::Stage kStage = plan::stage(Core::described(), Index);
  constexpr unsigned kPitch = kStage.per_thread;
  if constexpr (First < End) {
    // Loading the twiddles again costs less than spilling them.
    if constexpr (Core::kCrowded && Index > 0) team.forget_lane();
    if (is_between<Core::kThreads, First, 0, kStage.butterflies>(team.thread()))
      run_butterfly<Core, Index>(values + First, kPitch, First, team);
    run_butterflies<Core, Index, First + 1, End>(values, team);
  }
}

template <class Core, unsigned Index>
FFTUNE_DEVICE void run_stage(typename Core::Value (&values)[Core::kSlots], Team& team) {
  run_butterflies<Core, Index, 0, plan::stage(Core::described(), Index).per_thread>(values, team);
}

}  // namespace fftune_impl::device
