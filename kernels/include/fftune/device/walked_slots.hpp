// Reads and writes the butterflies of a plan::Walk, in an array that stays in shared memory.
#pragma once

#include "../plan/in_place.hpp"
#include "shared_slots.hpp"

namespace fftune_impl::device {

/// `Walker::walk()` is the walk. `thread` is this thread's place in it.
template <class Core, class Walker>
class WalkedSlots {
  using Value = typename Core::Value;

  static constexpr plan::Walk kWalk = Walker::walk();
  static constexpr unsigned kRadix = kWalk.stage.radix;
  static constexpr unsigned kPerThread = kWalk.stage.per_thread;

  /// That of plan::Walk::address.
  template <unsigned Butterfly, unsigned... Each>
  static FFTUNE_DEVICE int own_share(unsigned thread, Indices<Each...> /*unused*/) {
    constexpr unsigned kStart = kWalk.separable ? 0 : Butterfly * kWalk.threads;
    return (carried<kWalk.carries[Each].every, kWalk.carries[Each].skip>(thread + kStart) + ...);
  }

  template <unsigned Every, int Skip>
  static FFTUNE_DEVICE int carried(unsigned butterfly) {
    return plan::carried(butterfly, Every, Skip);
  }

  template <unsigned Butterfly>
  struct Places {
    static constexpr int kFirst = kWalk.address(0, Butterfly).fixed;

    static FFTUNE_CONSTEXPR plan::Address of(unsigned element) {
      return plan::Address{0, kFirst} + element * kWalk.element_pitch;
    }
  };

  template <unsigned Butterfly, unsigned Pitch>
  using Slots = SharedSlots<Core, Share::whole, Places<Butterfly>, kWalk.vector, Pitch>;

 public:
  /// Of the thread's butterfly of this number, whose elements are `Pitch` slots apart.
  template <unsigned Butterfly, unsigned Pitch>
  static FFTUNE_DEVICE void write(const Value* x, unsigned thread, const Team& team) {
    Slots<Butterfly, Pitch>::template write<0, kRadix>(
        x, own_share<Butterfly>(thread, IndicesBelow<plan::kMaxStages>{}), team);
  }

  template <unsigned Butterfly, unsigned Pitch>
  static FFTUNE_DEVICE void read(Value* x, unsigned thread, const Team& team) {
    Slots<Butterfly, Pitch>::template read<0, kRadix>(x, own_share<Butterfly>(thread, IndicesBelow<plan::kMaxStages>{}),
                                                      team);
  }

  /// Of all that the thread has, in the slots that a stage keeps them in.
  template <unsigned From = 0>
  static FFTUNE_DEVICE void write_all(const Value* slots, unsigned thread, const Team& team) {
    if (is_between<kWalk.threads, From, 0, kWalk.stage.butterflies>(thread))
      write<From, kPerThread>(slots + From, thread, team);
    if constexpr (From + 1 < kPerThread) write_all<From + 1>(slots, thread, team);
  }

  template <unsigned From = 0>
  static FFTUNE_DEVICE void read_all(Value* slots, unsigned thread, const Team& team) {
    if (is_between<kWalk.threads, From, 0, kWalk.stage.butterflies>(thread))
      read<From, kPerThread>(slots + From, thread, team);
    if constexpr (From + 1 < kPerThread) read_all<From + 1>(slots, thread, team);
  }
};

}  // namespace fftune_impl::device
