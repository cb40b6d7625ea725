// What a plan asks of an SM: instructions, bytes and barriers. plan/cost.hpp turns them into cycles.
#pragma once

#include "in_place.hpp"
#include "model_constants.hpp"
#include "twiddle_rows.hpp"

namespace fftune_impl::plan {

/// Counted over all threads of one row.
struct Work {
  double arithmetic = 0;      ///< floating-point instructions
  double instructions = 0;    ///< all others, in the issue slots that they take
  double exchange_bytes = 0;  ///< through shared memory between the stages, with no bank conflicts
  double other_bytes = 0;     ///< through shared memory or L1, which share one path
  double barriers = 0;        ///< that each thread passes

  FFTUNE_CONSTEXPR Work& operator+=(const Work& other) {
    arithmetic += other.arithmetic;
    instructions += other.instructions;
    exchange_bytes += other.exchange_bytes;
    other_bytes += other.other_bytes;
    barriers += other.barriers;
    return *this;
  }
};

namespace detail {

// Outside the fit.
constexpr double kSlotsPerAccess = 2.5;
constexpr double kSlotsPerDivision = 5;

/// Joining `prime` values, with or without twiddles.
FFTUNE_CONSTEXPR unsigned join_operations(unsigned prime, bool twiddled) {
  const unsigned pairs = prime / 2;
  if (prime == 2) return twiddled ? 6 : 4;
  return 4 * pairs * pairs + (twiddled ? 14 : 8) * pairs;
}

FFTUNE_CONSTEXPR unsigned prime_power_operations(unsigned power) {
  const unsigned prime = smallest_prime_factor(power);
  const unsigned split_radix[] = {0, 4, 16, 52, 144, 372, 912};
  if (prime == 2) return split_radix[ceil_log2(power)];
  unsigned operations = 0;
  for (unsigned size = prime; size <= power; size *= prime) {
    operations += power / size * (join_operations(prime, false) + (size / prime - 1) * join_operations(prime, true));
  }
  return operations;
}

FFTUNE_CONSTEXPR unsigned plain_butterfly_operations(unsigned radix) {
  unsigned operations = 0;
  for (unsigned rest = radix; rest > 1; rest /= first_prime_power(rest)) {
    operations += radix / first_prime_power(rest) * prime_power_operations(first_prime_power(rest));
  }
  return operations;
}

FFTUNE_CONSTEXPR unsigned twiddled_butterfly_operations(unsigned radix) {
  unsigned operations = 0;
  for (unsigned rest = radix; rest > 1; rest /= smallest_prime_factor(rest)) {
    operations += radix / smallest_prime_factor(rest) * join_operations(smallest_prime_factor(rest), true);
  }
  return operations;
}

/// Threads that run the stage, times their butterflies. The last turn may end within a warp.
FFTUNE_CONSTEXPR unsigned running_butterflies(const Plan& plan, const Stage& stage) {
  const unsigned rest = stage.butterflies % plan.threads;
  return stage.butterflies - rest + (rest == 0 ? 0 : lesser(plan.threads, rest + kWarpSize * 3 / 4));
}

/// A warp that only waits costs half as much as one that runs.
FFTUNE_CONSTEXPR double busy_butterflies(const Plan& plan, const Stage& stage) {
  return (running_butterflies(plan, stage) + stage.per_thread * plan.threads) / 2.0;
}

/// Divisions for addresses that are not a constant apart.
FFTUNE_CONSTEXPR unsigned divisions(const Exchange& exchange) {
  if (exchange.grouped.radix == 1) return 0;
  const bool has_gaps = exchange.pitch != exchange.group;
  return (nested(exchange.threads, exchange.grouped.span) ? 0 : exchange.grouped.butterflies) +
         (nested(exchange.threads, exchange.group) || !has_gaps ? 0 : exchange.strided.butterflies);
}

FFTUNE_CONSTEXPR unsigned divisions(const Walk& walk) {
  unsigned each = 0;
  for (const Walk::Carry& carry : walk.carries) each += carry.skip != 0 && carry.every > 1 ? 1 : 0;
  return walk.separable ? 0 : each * walk.stage.butterflies;
}

FFTUNE_CONSTEXPR unsigned divisions(const InPlaceLayout& layout, const Plan& plan) {
  unsigned count = divisions(layout.entering()) + divisions(layout.leaving());
  for (unsigned s = first_inner_stage(plan); s < end_inner_stage(plan); ++s) count += divisions(layout.of_stage(s));
  return count;
}

}  // namespace detail

FFTUNE_CONSTEXPR Work stage_work(Precision precision, const Plan& plan, const Stage& stage,
                                 const ModelConstants& constants) {
  const double butterflies = detail::busy_butterflies(plan, stage);
  if (stage.span == 1) return {butterflies * detail::plain_butterfly_operations(stage.radix)};
  // A thread's butterflies share their twiddles if the span divides the threads.
  const double sets = plan.threads % stage.span == 0 ? plan.threads : detail::running_butterflies(plan, stage);
  const unsigned rows = twiddle_row_count(plan.twiddles, stage.radix);
  const unsigned derived = twiddle_row_count(Twiddles::table, stage.radix) - rows;
  const double bytes = sets * rows * 2 * part_bytes(precision);
  return {butterflies * detail::twiddled_butterfly_operations(stage.radix) +
              sets * derived * constants.operations_per_derived_twiddle,
          bytes / kWidestAccessBytes + sets * detail::kSlotsPerDivision, 0, bytes};
}

FFTUNE_CONSTEXPR Work exchange_work(Precision precision, const Plan& plan, const Exchange& exchange,
                                    const ModelConstants& constants) {
  const double bytes = 2.0 * part_bytes(precision) * plan.length;
  if (plan.transfer == Transfer::shuffle) {
    const double moved = ceil_log2(ceil_div(plan.threads, exchange.grouped.span)) * bytes / 2;
    return {0, detail::kSlotsPerAccess * moved, moved};
  }
  const unsigned unit = unit_bytes(precision, plan);
  const double units = bytes / unit;
  // Lanes that write in different rounds each need the instruction, and the wavefront, for themselves.
  const unsigned per_round = exchange.butterflies_per_round();
  const unsigned wavefront_lanes = kWavefrontBytes / (unit * exchange.vector);
  const unsigned issues = lesser(exchange.rounds, ceil_div(lesser(plan.threads, kWarpSize), per_round));
  const unsigned wavefronts = lesser(exchange.rounds, ceil_div(lesser(plan.threads, wavefront_lanes), per_round));
  const double writes = (exchange.banking == Banking::swizzled ? constants.accesses_per_swizzled_write : 1) * issues *
                        units / exchange.vector;
  const double barriers = 2 * exchange.rounds * units / plan.length;
  const double accesses = units + writes + (constants.accesses_per_exchange + barriers) * plan.threads;
  const unsigned divisions = plan.transfer == Transfer::in_place ? 0 : detail::divisions(exchange);
  return {0, detail::kSlotsPerAccess * accesses + detail::kSlotsPerDivision * divisions, bytes * (1 + wavefronts), 0,
          barriers};
}

/// One pass through the stages, with their exchanges.
FFTUNE_CONSTEXPR Work stages_work(const Problem& problem, const Plan& plan, const ModelConstants& constants) {
  Work work;
  for (unsigned s = 0; s <= plan.stage_count; ++s) {
    if (s < plan.stage_count) work += stage_work(problem.precision, plan, stage(plan, s), constants);
    if (has_exchange(plan, s))
      work += exchange_work(problem.precision, plan, exchange(problem.precision, plan, s), constants);
  }
  if (plan.transfer == Transfer::in_place) {
    work.instructions += detail::kSlotsPerDivision * detail::divisions(InPlaceLayout(problem.precision, plan), plan);
    work.barriers = work.barriers / 2 + 1;
  }
  return work;
}

/// Of all values of the executed size.
FFTUNE_CONSTEXPR double value_bytes(const Problem& problem) {
  return 2.0 * part_bytes(problem.precision) * executed_size(problem);
}

/// What untangles a folded real transform.
FFTUNE_CONSTEXPR Work folding_work(const Problem& problem) {
  const double size = executed_size(problem);
  return is_folded(problem) ? Work{10 * size, 5 * size, 0, 2 * value_bytes(problem), 2} : Work{};
}

}  // namespace fftune_impl::plan
