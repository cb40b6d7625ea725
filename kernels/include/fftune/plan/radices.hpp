// The planner's choice of radices for a given length and number of threads.
#pragma once

#include "cost.hpp"
#include "optional.hpp"

namespace fftune_impl::plan {

/// The radices that divide a length, the largest first, with the operations of their butterflies. Constant evaluation
/// is slow, so they are worked out once for all numbers of threads.
struct Radices {
  struct Radix {
    unsigned points;
    unsigned plain_operations;
    unsigned twiddled_operations;
  };

  Radix each[kMaxRadix] = {};
  unsigned count = 0;

  Radices() = default;

  FFTUNE_CONSTEXPR explicit Radices(unsigned length) {
    for (unsigned radix = lesser(length, kMaxRadix); radix >= 2; --radix) {
      if (length % radix != 0) continue;
      each[count++] = {radix, detail::plain_butterfly_operations(radix), detail::twiddled_butterfly_operations(radix)};
    }
  }
};

class RadixChooser {
 public:
  /// `plan` gives the family, length, threads, transfer and twiddles. Stages that hold more than `roomy_slots`
  /// values in a thread are avoided, and so are radices below `least_radix` after the first, which limit the rounds.
  FFTUNE_CONSTEXPR RadixChooser(const Problem& problem, const Plan& plan, const Radices& radices, unsigned roomy_slots,
                                unsigned least_radix, const ModelConstants& constants = {})
      : plan_(plan), traits_(traits(plan.family)), least_radix_(least_radix) {
    const Architecture arch = architecture(problem.sm);
    const double values = plan.length;
    exchange_cycles_ =
        busy_cycles(arch, problem.precision,
                    {0, 2 * detail::kSlotsPerAccess * values, 4 * values * part_bytes(problem.precision)}, constants);
    const double cycles_per_operation = busy_cycles(arch, problem.precision, {1}, constants);
    const unsigned registers = register_budget(plan.threads);
    for (unsigned r = 0; r < radices.count; ++r) {
      const auto [radix, plain_operations, twiddled_operations] = radices.each[r];
      const Stage next = make_stage(plan, radix, plan.length / radix);
      const unsigned held = plan.transfer == Transfer::in_place ? radix : next.slots();
      if (held > stage_slot_limit(plan)) continue;
      const double lanes = detail::busy_butterflies(plan, next);
      const double crowding = greater(1.0, 1.0 * held / roomy_slots);
      const double scale = crowding * crowding * lanes * cycles_per_operation;
      // A butterfly that fills the thread's registers has none left for twiddles.
      const double spilling = radix * value_registers(problem.precision) >= registers ? 2 : 1;
      options_[count_++] = {radix, is_aligned(plan, next), scale * plain_operations,
                            spilling * scale * (twiddled_operations + radix) + exchange_cycles_};
    }
  }

  /// The plan with its radices, if any will do.
  FFTUNE_CONSTEXPR Optional<Plan> choose() {
    search(Ends::aligned);
    if (!traits_.needs_aligned_ends && (!best_ || best_cycles_ >= kUnfit)) search(Ends::any);
    return best_;
  }

 private:
  struct Option {
    unsigned radix;
    bool aligned;
    double first_cycles;
    double later_cycles;
  };

  enum class Ends { aligned, any };

  /// Only the largest few radices are tried first and last: constant evaluation is slow.
  static constexpr unsigned kTriesPerEnd = 3;
  static constexpr double kUnfit = 1e12;

  FFTUNE_CONSTEXPR double end_cycles(const Option& option) const { return option.aligned ? 0 : exchange_cycles_; }

  FFTUNE_CONSTEXPR double later_cycles(const Option& option) const {
    return option.later_cycles + (option.radix < least_radix_ ? kUnfit * least_radix_ / option.radix : 0);
  }

  FFTUNE_CONSTEXPR void search(Ends ends) {
    unsigned firsts = 0;
    for (unsigned f = 0; f < count_ && firsts < kTriesPerEnd; ++f) {
      const Option first = options_[f];
      if (ends == Ends::aligned && !first.aligned) continue;
      plan_.radices[0] = first.radix;
      const unsigned rest = plan_.length / first.radix;
      const double cycles = first.first_cycles + end_cycles(first);
      if (rest == 1) offer(1, cycles + end_cycles(first));
      unsigned lasts = 0;
      for (unsigned l = 0; l < count_ && lasts < kTriesPerEnd; ++l) {
        const Option last = options_[l];
        if (rest % last.radix != 0 || (ends == Ends::aligned && !last.aligned)) continue;
        ++lasts;
        fill_middle({1, rest / last.radix, 0, last.radix}, cycles + later_cycles(last) + end_cycles(last));
      }
      firsts += lesser(lasts, 1U);
    }
  }

  struct Progress {
    unsigned stages;       ///< chosen so far, without the last
    unsigned rest;         ///< what the middle stages must still multiply to
    unsigned from_option;  ///< middle radices do not grow
    unsigned last_radix;
  };

  FFTUNE_CONSTEXPR void fill_middle(const Progress& at, double cycles) {
    if (at.rest == 1) {
      plan_.radices[at.stages] = at.last_radix;
      offer(at.stages + 1, cycles);
      return;
    }
    if (at.stages + 2 > traits_.most_stages || (best_ && cycles + exchange_cycles_ >= best_cycles_)) return;
    for (unsigned o = at.from_option; o < count_; ++o) {
      if (at.rest % options_[o].radix != 0) continue;
      plan_.radices[at.stages] = options_[o].radix;
      fill_middle({at.stages + 1, at.rest / options_[o].radix, o, at.last_radix}, cycles + later_cycles(options_[o]));
    }
  }

  FFTUNE_CONSTEXPR void offer(unsigned stage_count, double cycles) {
    if (best_ && cycles >= best_cycles_) return;
    Plan plan = plan_;
    plan.stage_count = stage_count;
    for (unsigned s = stage_count; s < kMaxStages; ++s) plan.radices[s] = 0;
    best_ = plan;
    best_cycles_ = cycles;
  }

  Plan plan_;
  FamilyTraits traits_;
  unsigned least_radix_;
  double exchange_cycles_ = 0;
  Option options_[kMaxRadix] = {};
  unsigned count_ = 0;
  Optional<Plan> best_;
  double best_cycles_ = 0;
};

}  // namespace fftune_impl::plan
