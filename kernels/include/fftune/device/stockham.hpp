// The forward transform of the plan's length, from natural order to natural order: the stages of plan/plan.hpp, with
// an exchange wherever one is needed.
#pragma once

#include "butterfly.hpp"
#include "exchange.hpp"
#include "shuffle.hpp"
#include "twiddles.hpp"

namespace fftune::device {

template <class Core, unsigned Index>
FFTUNE_DEVICE void run_stage(typename Core::Value (&values)[Core::kSlots], const Team& team) {
  constexpr plan::Stage kStage = plan::stage(Core::described(), Index);
  using Twiddles = StageTwiddles<typename Core::Part, kStage.span, kStage.radix, Core::described().twiddles>;
  FFTUNE_UNROLL
  for (unsigned b = 0; b < kStage.per_thread; ++b) {
    if (!team.holds(b, {0, kStage.butterflies})) continue;
    typename Core::Value x[kStage.radix];
    FFTUNE_UNROLL
    for (unsigned r = 0; r < kStage.radix; ++r) x[r] = values[b + r * kStage.per_thread];
    if constexpr (Index == 0) {
      butterfly(x);
    } else {
      // Reducing the constant first shows the compiler which butterflies have the same twiddles.
      const unsigned k = team.thread() + b * Core::kThreads % kStage.span;
      cooley_tukey<kStage.radix>(x, Twiddles(kStage.span == kStage.butterflies ? k : k % kStage.span));
    }
    FFTUNE_UNROLL
    for (unsigned r = 0; r < kStage.radix; ++r) values[b + r * kStage.per_thread] = x[r];
  }
}

template <class Core, unsigned Boundary = 0>
FFTUNE_DEVICE void stockham(typename Core::Value (&values)[Core::kSlots], Team& team) {
  if constexpr (plan::has_exchange(Core::described(), Boundary)) {
    if constexpr (Core::kTransfer == plan::Transfer::shuffle) {
      shuffle_exchange<Core, Boundary>(values, team);
    } else {
      transfer<Core>(values, values, SharedExchange<Core, Boundary>(team));
    }
  }
  if constexpr (Boundary < Core::described().stage_count) {
    run_stage<Core, Boundary>(values, team);
    stockham<Core, Boundary + 1>(values, team);
  }
}

}  // namespace fftune::device
