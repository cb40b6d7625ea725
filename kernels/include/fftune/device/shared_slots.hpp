// Moves the slots of one butterfly to or from shared memory. Every address but the thread's own share is an immediate.
#pragma once

#include "team.hpp"

namespace fftune_impl::device {

/// What of each value moves at a time.
enum class Share { whole, re, im };

/// The word of a slot that has this number in its access.
template <Share Moved, unsigned Number, class Slot>
FFTUNE_DEVICE auto& moved_word(Slot& slot) {
  return word(Moved == Share::im || (Moved == Share::whole && Number % 2 == 1) ? slot.im : slot.re);
}

/// One access, at (own XOR Flip) + Fixed in units of the share, with the rows interleaved as a Core's are. `Each`
/// counts its words, from slot `first` on and `Pitch` slots apart. It knows no plan, so that all exchanges share its
/// instances.
template <bool Writes, Share Moved, unsigned Pitch, int Flip, int Fixed, unsigned Rows, unsigned ChunkBytes, class Slot,
          unsigned... Each>
FFTUNE_DEVICE void access_shared(Slot* x, unsigned first, int own, gpu::SharedAddress start,
                                 Indices<Each...> /*unused*/) {
  constexpr unsigned kParts = Moved == Share::whole ? 2 : 1;
  constexpr int kUnitBytes = kParts * sizeof x->re;
  constexpr int kOffset = Rows > 1 ? plan::Interleaving{Rows, ChunkBytes}.spread({0, Fixed}, kUnitBytes).fixed : Fixed;
  int bytes = (own * kUnitBytes) ^ (Flip * kUnitBytes);
  if constexpr (Rows > 1)
    bytes = plan::Interleaving{Rows, ChunkBytes}.spread({own ^ Flip, Fixed}, kUnitBytes).own * kUnitBytes;
  if constexpr (Writes) {
    gpu::store_words<kOffset * kUnitBytes>(start + bytes, moved_word<Moved, Each>(x[first + Each / kParts * Pitch])...);
  } else {
    gpu::load_words<kOffset * kUnitBytes>(start + bytes, moved_word<Moved, Each>(x[first + Each / kParts * Pitch])...);
  }
}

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
  template <bool Writes, unsigned First, class Slot, unsigned... Each>
  static FFTUNE_DEVICE void access_each(Slot* x, int own, gpu::SharedAddress start, Indices<Each...> /*unused*/) {
    constexpr plan::Address kPlaces[] = {Places::of(First + Each * Vector)...};
    constexpr plan::Interleaving kRows = Core::interleaving();
    using Words = IndicesBelow<Moved == Share::whole ? 2 * Vector : Vector>;
    (access_shared<Writes, Moved, Pitch, kPlaces[Each].own, kPlaces[Each].fixed, kRows.rows, kRows.chunk_bytes>(
         x, (First + Each * Vector) * Pitch, own, start, Words{}),
     ...);
  }
};

}  // namespace fftune_impl::device
