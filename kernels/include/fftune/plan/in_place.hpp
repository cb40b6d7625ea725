// Where values lie in shared memory if the stages work on them there, in place.
//
// The array has one index for each stage, as long as its radix. A butterfly runs along its own stage's index, which
// turns from a digit of the input's position into a digit of the output's. The first stage's is the highest digit of
// the input and the lowest of the output. Since a butterfly writes where it has read, no barrier is needed between the
// two.
#pragma once

#include "exchange.hpp"

namespace fftune_impl::plan {

/// How the threads walk the array in one stage, or in natural order.
struct Walk {
  /// After each `every` butterflies, the address jumps by `skip`.
  struct Carry {
    unsigned every = 1;
    int skip = 0;

    FFTUNE_CONSTEXPR int of(unsigned butterfly) const { return carried(butterfly, every, skip); }
  };

  Stage stage{};
  unsigned threads = 1;
  unsigned element_pitch = 0;
  unsigned vector = 1;    ///< elements that one access moves
  bool separable = true;  ///< a thread's butterflies lie at the same distances as any other thread's
  Carry carries[kMaxStages] = {};

  /// Of element 0 of the thread's butterfly number `b`. Everything but the thread is known when compiling.
  FFTUNE_CONSTEXPR Address address(unsigned thread, unsigned b) const {
    return separable ? Address{base(thread), base(b * threads)} : Address{base(thread + b * threads), 0};
  }

 private:
  FFTUNE_CONSTEXPR int base(unsigned butterfly) const {
    static_assert(kMaxStages == 5, "a loop would keep the carries in memory");
    return carries[0].of(butterfly) + carries[1].of(butterfly) + carries[2].of(butterfly) + carries[3].of(butterfly) +
           carries[4].of(butterfly);
  }
};

class InPlaceLayout {
 public:
  /// The first stage's threads step along the last index, and all others along the first. Unless the first radix fills
  /// whole wavefronts, one side has conflicts: `transposed` spares the first stage, and `padded` the others.
  FFTUNE_CONSTEXPR InPlaceLayout(Precision precision, const Plan& plan)
      : plan_(plan), banks_(kWavefrontBytes / unit_bytes(precision, plan)) {
    if (plan.radices[0] % 2 == 0) vector_ = kWidestAccessBytes / unit_bytes(precision, plan);
    unsigned span = 1;
    for (unsigned s = 0; s < plan.stage_count; ++s) {
      unsigned& pitch = pitches_[s + 1] = pitches_[s] * plan.radices[s];
      if (plan.banking == Banking::dense || s + 1 == plan.stage_count) continue;
      if (s + 2 == plan.stage_count && (plan.banking == Banking::transposed || span % banks_ == 0)) {
        pad_for_first_stage();
      } else if (s > 0) {
        // Each group of this stage's butterflies continues the last one's run of banks.
        pitch = round_up_to_residue(pitch, span, banks_);
      }
      span *= plan.radices[s];
    }
  }

  FFTUNE_CONSTEXPR unsigned units() const { return pitches_[plan_.stage_count]; }

  FFTUNE_CONSTEXPR unsigned vector() const { return vector_; }

  FFTUNE_CONSTEXPR Walk of_stage(unsigned index) const {
    Walk result = walk(stage(plan_, index), index == 0 ? Digits::of_input : Digits::of_output, index);
    result.element_pitch = pitches_[index];
    if (index == 0) result.vector = vector_;
    return result;
  }

  /// What fills the array: the first stage if it is aligned, and otherwise the caller's slots.
  FFTUNE_CONSTEXPR Walk entering() const {
    return enters_aligned(plan_) ? of_stage(0) : walk(natural_order(plan_), Digits::of_input, kMaxStages);
  }

  FFTUNE_CONSTEXPR Walk leaving() const {
    if (leaves_aligned(plan_)) return of_stage(plan_.stage_count - 1);
    return walk(natural_order(plan_), Digits::of_output, kMaxStages);
  }

 private:
  enum class Digits { of_input, of_output };

  /// The last index needs a pitch of an odd number of accesses. Where it wraps, the run of banks should go on, which is
  /// worth more than wide accesses.
  FFTUNE_CONSTEXPR void pad_for_first_stage() {
    const unsigned last = plan_.stage_count - 1;
    for (unsigned vector = vector_; vector > 0 && last > 1; vector /= 2) {
      for (unsigned pitch = pitches_[last]; pitch < pitches_[last] + banks_; ++pitch) {
        if (pitch % (2 * vector) != vector || pitch * plan_.radices[last] % banks_ != pitches_[last - 1] % banks_)
          continue;
        pitches_[last] = pitch;
        vector_ = vector;
        return;
      }
    }
    pitches_[last] = round_up_to_residue(pitches_[last], vector_, 2 * vector_);
  }

  /// The butterflies count through every index but the `own`.
  FFTUNE_CONSTEXPR Walk walk(const Stage& walker, Digits digits, unsigned own) const {
    Walk result;
    result.stage = walker;
    result.threads = plan_.threads;
    unsigned every = 1;
    unsigned reached = 0;
    for (unsigned digit = 0; digit < plan_.stage_count; ++digit) {
      const unsigned s = digits == Digits::of_output ? digit : plan_.stage_count - 1 - digit;
      if (s == own) continue;
      result.carries[digit] = {every, static_cast<int>(pitches_[s]) - static_cast<int>(reached)};
      result.separable = result.separable && (pitches_[s] == reached || nested(every, plan_.threads));
      every *= plan_.radices[s];
      reached = pitches_[s] * plan_.radices[s];
    }
    return result;
  }

  Plan plan_;
  unsigned banks_;
  unsigned vector_ = 1;
  unsigned pitches_[kMaxStages + 1] = {1};
};

}  // namespace fftune_impl::plan
