// Moves the slots of one butterfly to or from shared memory. Every address but the thread's own share is an immediate.
#pragma once

#include "team.hpp"

namespace fftune_impl::device {

/// What of each value moves at a time.
enum class Share { whole, re, im };

/// `Places::of(r)` says where element r lies, in units of the share: its `own` is XORed with the thread's, and its
/// `fixed` is added. `Vector` elements go in one access. Element r is in slot r·Pitch.
template <class Core, Share Moved, class Places, unsigned Vector, unsigned Pitch>
class SharedSlots {
  using Value = typename Core::Value;

 public:
  /// The elements from `First` up to, but not including, `End`.
  template <unsigned First, unsigned End>
  static FFTUNE_DEVICE void write(const Value* x, int own, const Team& team) {
    if (team.is_active()) access_each<true, First>(x, own, team.start(), IndicesBelow<(End - First) / Vector>{});
  }

  template <unsigned First, unsigned End>
  static FFTUNE_DEVICE void read(Value* x, int own, const Team& team) {
    access_each<false, First>(x, own, team.start(), IndicesBelow<(End - First) / Vector>{});
  }

 private:
  static constexpr unsigned kParts = Moved == Share::whole ? 2 : 1;
  static constexpr int kUnitBytes = kParts * sizeof(typename Core::Part);

  template <bool Writes, unsigned First, class Slot, unsigned... Each>
  static FFTUNE_DEVICE void access_each(Slot* x, int own, gpu::SharedAddress start, Indices<Each...> /*unused*/) {
    (access<Writes, First + Each * Vector>(x, own, start, IndicesBelow<Vector * kParts>{}), ...);
  }

  template <bool Writes, unsigned Element, class Slot, unsigned... Each>
  static FFTUNE_DEVICE void access(Slot* x, int own, gpu::SharedAddress start, Indices<Each...> /*unused*/) {
    constexpr int kFlip = Places::of(Element).own;
    constexpr int kFixed = Places::of(Element).fixed;
    constexpr int kOffset = Core::interleaving().spread({0, kFixed}, kUnitBytes).fixed * kUnitBytes;
    int bytes = (own * kUnitBytes) ^ (kFlip * kUnitBytes);
    if constexpr (Core::kInterleaved)
      bytes = Core::interleaving().spread({own ^ kFlip, kFixed}, kUnitBytes).own * kUnitBytes;
    move<Writes, Core::kInterleaved ? kOffset : kFixed * kUnitBytes>(
        start + bytes, word(Moved == Share::im || Each % kParts == 1 ? x[(Element + Each / kParts) * Pitch].im
                                                                     : x[(Element + Each / kParts) * Pitch].re)...);
  }

  template <bool Writes, int Offset, class... Word>
  static FFTUNE_DEVICE void move(gpu::SharedAddress address, Word&... words) {
    if constexpr (Writes) {
      gpu::store_words<Offset>(address, words...);
    } else {
      gpu::load_words<Offset>(address, words...);
    }
  }
};

}  // namespace fftune_impl::device
