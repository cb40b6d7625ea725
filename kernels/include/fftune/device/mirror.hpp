// Mirror images of an array in natural order, for the folded real transforms.
#pragma once

#include "gather.hpp"
#include "shuffle.hpp"

namespace fftune_impl::device {

template <class Core>
FFTUNE_DEVICE unsigned nearest_element(int position) {
  return plan::lesser(static_cast<unsigned>(plan::greater(position, 0)), Core::kSize - 1);
}

/// Sets each slot of `images` to the element at Pivot − k, where k is the slot's own position plus `First` slots.
/// Where there is no such element below the executed size, the slot gets the nearest.
template <class Core, unsigned Pivot, unsigned First, unsigned In, unsigned Out>
FFTUNE_DEVICE void reflect(const typename Core::Value (&values)[In], typename Core::Value (&images)[Out], Team& team) {
  const auto wanted = [thread = static_cast<int>(team.thread())](unsigned i) {
    const int highest = static_cast<int>(Pivot) - static_cast<int>((First + i) * Core::kThreads);
    const int lowest = highest - static_cast<int>(Core::kThreads - 1);
    plan::Address position{-thread, highest};
    if (highest >= static_cast<int>(Core::kSize) || lowest < 0)
      position = {static_cast<int>(nearest_element<Core>(position.sum())), 0};
    return Wanted{position, {nearest_element<Core>(lowest), nearest_element<Core>(highest) + 1}};
  };
  gather<Core, Core::kSize>(values, wanted, images, team);
}

/// images[k] = values[L − k] for the executed size L. Thread 0 gives the element at L as `beyond`.
template <class Core>
FFTUNE_DEVICE void mirror(const typename Core::Value (&values)[Core::kElements], typename Core::Value beyond,
                          typename Core::Value (&images)[Core::kElements], Team& team) {
  if constexpr (plan::traits(Core::described().family).reorders_bins) {
    Core::mirror(values, images, team);
  } else if constexpr (Core::kThreads == 1 || Core::kTransfer == plan::Transfer::shuffle) {
    constexpr unsigned kSlots = Core::kElements;
    // Thread t trades with thread −t, in reverse order. Thread 0 is its own partner, one slot further on.
    const unsigned partner = (Core::kThreads - team.thread()) % Core::kThreads;
    FFTUNE_UNROLL
    for (unsigned i = 0; i < kSlots; ++i) {
      images[i] = choose(team.thread() == 0, values[(kSlots - i) % kSlots], values[kSlots - 1 - i]);
      if constexpr (Core::kThreads > 1) {
        images[i] =
            shuffle_words(images[i], [partner](unsigned word) { return gpu::shuffle(word, partner, Core::kThreads); });
      }
    }
  } else {
    reflect<Core, Core::kSize, 0>(values, images, team);
  }
  images[0] = choose(team.thread() == 0, beyond, images[0]);
}

}  // namespace fftune_impl::device
