// The forward transform of the plan's length, from natural order to natural order: the stages of plan/plan.hpp, with
// an exchange wherever one is needed.
#pragma once

#include "exchange.hpp"
#include "in_place.hpp"
#include "shuffle.hpp"
#include "stage.hpp"

namespace fftune_impl::device {

/// The stage before a boundary, if there is one, and the exchange through shared memory that follows it.
template <class Core, unsigned Boundary>
class StageAndExchange {
  using Exchange = SharedExchange<Core, Boundary>;
  using Slots = typename Core::Value[Core::kSlots];

 public:
  /// Slots that only some threads fill must be cleared: the assembler keeps a register that may be unset alive from the
  /// start of the kernel.
  static FFTUNE_DEVICE void run(Slots& values, Team& team) {
    constexpr plan::Exchange kExchange = Exchange::described();
    constexpr plan::Stage kReader = kExchange.strided_writes ? kExchange.grouped : kExchange.strided;
    if constexpr (kExchange.rounds == 1 && plan::is_aligned(Core::described(), kReader)) {
      move(values, values, team);
    } else {
      Slots moved = {};
      move(values, moved, team);
      copy_slots(moved, values);
    }
  }

 private:
  static FFTUNE_DEVICE void move(Slots& from, Slots& to, Team& team) {
    if constexpr (Core::kTransfer == plan::Transfer::parts) {
      run_rounds<Share::re>(from, to, team);
      run_rounds<Share::im>(from, to, team);
    } else {
      run_rounds<Share::whole>(from, to, team);
    }
  }

  /// How many of a thread's butterflies run before this many rounds end. Where registers are short, each waits for the
  /// round that writes it, and has the room that earlier ones have left.
  static FFTUNE_CONSTEXPR unsigned butterflies_due(unsigned rounds) {
    const plan::Exchange exchange = Exchange::described();
    const unsigned all = plan::stage(Core::described(), Boundary - 1).per_thread;
    if (!Core::kCrowded || exchange.strided_writes) return rounds == 0 ? 0 : all;
    return plan::lesser(all, plan::ceil_div(rounds * exchange.butterflies_per_round(), Core::kThreads));
  }

  template <Share Moved, unsigned Round = 0>
  static FFTUNE_DEVICE void run_rounds(Slots& from, Slots& to, Team& team) {
    if constexpr (Boundary > 0 && Moved != Share::im) {
      if constexpr (Round > 0 && butterflies_due(Round) < butterflies_due(Round + 1)) gpu::fence_arithmetic();
      run_butterflies<Core, Boundary - 1, butterflies_due(Round), butterflies_due(Round + 1)>(from, team);
    }
    Exchange::template move<Moved, Round>(from, to, team);
    if constexpr (Round + 1 < Exchange::described().rounds) run_rounds<Moved, Round + 1>(from, to, team);
  }
};

/// From the stage before this boundary on.
template <class Core, unsigned Boundary = 0>
FFTUNE_DEVICE void run_exchanged_stages(typename Core::Value (&values)[Core::kSlots], Team& team) {
  constexpr bool kExchanges = plan::has_exchange(Core::described(), Boundary);
  if constexpr (kExchanges && Core::kTransfer != plan::Transfer::shuffle) {
    StageAndExchange<Core, Boundary>::run(values, team);
  } else {
    if constexpr (Boundary > 0) run_stage<Core, Boundary - 1>(values, team);
    if constexpr (kExchanges) shuffle_exchange<Core, Boundary>(values, team);
  }
  if constexpr (Boundary < Core::described().stage_count) run_exchanged_stages<Core, Boundary + 1>(values, team);
}

template <class Core>
FFTUNE_DEVICE void stockham(typename Core::Value (&values)[Core::kSlots], Team& team) {
  if constexpr (Core::kTransfer == plan::Transfer::in_place) {
    InPlaceTransform<Core>::run(values, team);
  } else {
    run_exchanged_stages<Core>(values, team);
  }
}

}  // namespace fftune_impl::device
