// The butterflies of one stage of plan/plan.hpp, with their twiddles.
#pragma once

#include "butterfly.hpp"
#include "team.hpp"
#include "twiddles.hpp"

namespace fftune_impl::device {

/// A Core that knows of zeros in its input overloads this (padding.hpp).
template <class Core, class Part, unsigned Radix>
FFTUNE_DEVICE void first_butterfly(Core /*unused*/, Value<Part> (&x)[Radix]) {
  butterfly(x);
}

/// Runs this thread's butterfly number `b`.
template <class Core, unsigned Index, unsigned Radix>
FFTUNE_DEVICE void run_butterfly(typename Core::Value (&x)[Radix], unsigned b, const Team& team) {
  if constexpr (Index == 0) {
    first_butterfly(Core{}, x);
  } else {
    constexpr plan::Stage kStage = plan::stage(Core::described(), Index);
    using Twiddles = StageTwiddles<typename Core::Part, kStage.span, Radix, Core::described().twiddles>;
    // Reducing the constant first shows the compiler which butterflies have the same twiddles.
    const unsigned k = team.thread() + b * Core::kThreads % kStage.span;
    cooley_tukey<Radix>(x, Twiddles(kStage.span == kStage.butterflies ? k : k % kStage.span));
  }
}

/// Runs the stage on the slots.
template <class Core, unsigned Index>
FFTUNE_DEVICE void run_stage(typename Core::Value (&values)[Core::kSlots], const Team& team) {
  constexpr plan::Stage kStage = plan::stage(Core::described(), Index);
  FFTUNE_UNROLL
  for (unsigned b = 0; b < kStage.per_thread; ++b) {
    if (!team.holds(b, {0, kStage.butterflies})) continue;
    typename Core::Value x[kStage.radix];
    FFTUNE_UNROLL
    for (unsigned r = 0; r < kStage.radix; ++r) x[r] = values[b + r * kStage.per_thread];
    run_butterfly<Core, Index>(x, b, team);
    FFTUNE_UNROLL
    for (unsigned r = 0; r < kStage.radix; ++r) values[b + r * kStage.per_thread] = x[r];
  }
}

}  // namespace fftune_impl::device
