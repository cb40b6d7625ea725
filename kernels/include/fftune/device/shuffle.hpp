// An exchange within one warp, with no shared memory. For powers of two each bit of an element's position is a bit of
// its thread or of its slot. The next stage wants the low bits in the thread, so those that the butterfly put into
// the slot are traded with the thread's, one at a time.
#pragma once

#include "team.hpp"

namespace fftune_impl::device {

struct ShuffleSteps {
  static constexpr unsigned kMostBits = 6;

  unsigned first_thread_bit = 0;
  unsigned end_thread_bit = 0;
  unsigned slot_bit[kMostBits] = {};           ///< traded with each thread bit from the first on
  unsigned destination[plan::kMaxSlots] = {};  ///< where each slot belongs afterwards

  /// For the exchange that follows `stage`.
  FFTUNE_CONSTEXPR ShuffleSteps(unsigned threads, const plan::Stage& stage)
      : first_thread_bit(plan::ceil_log2(stage.span)),
        end_thread_bit(plan::ceil_log2(plan::greater(threads, stage.span))) {
    const unsigned thread_bits = plan::ceil_log2(threads);
    const unsigned radix_bits = plan::ceil_log2(stage.radix);
    const unsigned butterfly_bits = plan::ceil_log2(stage.per_thread);
    unsigned position_bit[kMostBits] = {};  // that each slot bit stands for
    for (unsigned bit = 0; bit < butterfly_bits; ++bit) {
      position_bit[bit] = thread_bits + bit + (thread_bits + bit < first_thread_bit ? 0 : radix_bits);
    }
    for (unsigned bit = 0; bit < radix_bits; ++bit) position_bit[butterfly_bits + bit] = first_thread_bit + bit;
    for (unsigned bit = first_thread_bit; bit < thread_bits; ++bit) {
      while (position_bit[slot_bit[bit]] != bit) ++slot_bit[bit];
      position_bit[slot_bit[bit]] = bit + radix_bits;
    }
    for (unsigned slot = 0; slot < stage.slots(); ++slot) {
      for (unsigned bit = 0; bit < butterfly_bits + radix_bits; ++bit) {
        destination[slot] |= (slot >> bit & 1) << (position_bit[bit] - thread_bits);
      }
    }
  }
};

/// Applies a 32-bit shuffle to each word of a value.
template <class T, class Shuffle>
FFTUNE_DEVICE T shuffle_words(T value, const Shuffle& shuffle) {
  constexpr unsigned kWords = sizeof(T) / 4;

  struct Words {
    unsigned words[kWords];
  };

  auto bits = bit_cast<Words>(value);
  FFTUNE_UNROLL
  for (unsigned i = 0; i < kWords; ++i) bits.words[i] = shuffle(bits.words[i]);
  return bit_cast<T>(bits);
}

template <class Core, unsigned Boundary>
FFTUNE_DEVICE void shuffle_exchange(typename Core::Value (&values)[Core::kSlots], const Team& team) {
  constexpr ShuffleSteps kSteps(Core::kThreads, plan::stage(Core::described(), Boundary - 1));
  FFTUNE_UNROLL
  for (unsigned bit = kSteps.first_thread_bit; bit != kSteps.end_thread_bit; ++bit) {
    const bool upper = (team.thread() >> bit & 1) != 0;
    FFTUNE_UNROLL
    for (unsigned low = 0; low < Core::kSlots; ++low) {
      const unsigned high = low | 1U << kSteps.slot_bit[bit];
      if (high == low) continue;
      const typename Core::Value first = values[low];
      const typename Core::Value second = values[high];
      const typename Core::Value received = shuffle_words(
          choose(upper, first, second), [bit](unsigned word) { return gpu::shuffle_xor(word, 1U << bit); });
      values[low] = choose(upper, received, first);
      values[high] = choose(upper, second, received);
    }
  }
  typename Core::Value placed[Core::kSlots];
  FFTUNE_UNROLL
  for (unsigned slot = 0; slot < Core::kSlots; ++slot) placed[kSteps.destination[slot]] = values[slot];
  copy_slots(placed, values);
}

}  // namespace fftune_impl::device
