// The model: roughly how many cycles of one SM a plan takes for one FFT that is already in registers. It orders plans
// that have not been measured. It is not a time.
#pragma once

#include "registers.hpp"
#include "twiddle_rows.hpp"

namespace fftune::plan {

/// Counted over all threads of one row.
struct Work {
  double arithmetic = 0;    ///< floating-point instructions
  double instructions = 0;  ///< all others
  double bytes = 0;         ///< through shared memory and L1, which share one path
  double barriers = 0;      ///< that each thread passes

  FFTUNE_CONSTEXPR Work& operator+=(const Work& other) {
    arithmetic += other.arithmetic;
    instructions += other.instructions;
    bytes += other.bytes;
    barriers += other.barriers;
    return *this;
  }
};

namespace detail {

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

/// Threads that spend time on the stage, times their butterflies. Idle warps cost less than idle lanes.
FFTUNE_CONSTEXPR double busy_butterflies(const Plan& plan, const Stage& stage) {
  const double offered = stage.per_thread * plan.threads;
  return plan.threads <= 2 * kWarpSize ? offered : (offered + stage.butterflies) / 2;
}

}  // namespace detail

FFTUNE_CONSTEXPR Work stage_work(Precision precision, const Plan& plan, const Stage& stage) {
  const double butterflies = detail::busy_butterflies(plan, stage);
  if (stage.span == 1) return {butterflies * detail::plain_butterfly_operations(stage.radix), 0, 0, 0};
  // A thread's butterflies share their twiddles if the span divides the threads.
  const double sets = plan.threads % stage.span == 0 ? butterflies / stage.per_thread : butterflies;
  const unsigned rows = twiddle_row_count(plan.twiddles, stage.radix);
  const unsigned derived = twiddle_row_count(Twiddles::table, stage.radix) - rows;
  const double bytes = sets * rows * 2 * part_bytes(precision);
  return {butterflies * detail::twiddled_butterfly_operations(stage.radix) + sets * derived * 3,
          bytes / kWidestAccessBytes + sets * 3, bytes, 0};
}

/// With no bank conflicts.
FFTUNE_CONSTEXPR Work exchange_work(Precision precision, const Plan& plan, const Exchange& exchange) {
  const double bytes = 2.0 * part_bytes(precision) * plan.length;
  if (plan.transfer == Transfer::shuffle) {
    const unsigned swaps = ceil_log2(ceil_div(plan.threads, exchange.grouped.span));
    return {0, swaps * bytes / 2, swaps * bytes / 2, 0};
  }
  const double units = bytes / unit_bytes(precision, plan);
  // Lanes of one warp that write in different rounds all wait for each other.
  const auto repeats = [&](unsigned lanes) {
    return lesser(exchange.rounds, ceil_div(lesser(plan.threads, lanes), exchange.butterflies_per_round()));
  };
  const double writes = repeats(kWarpSize) * units / exchange.vector;
  const double addressing = exchange.banking == Banking::swizzled ? 0.5 * writes : 0;
  const double barriers = 2 * exchange.rounds * units / plan.length;
  return {0, units + writes + addressing + (8 + barriers) * plan.threads,
          bytes * (1 + repeats(kWavefrontBytes / (unit_bytes(precision, plan) * exchange.vector))), barriers};
}

FFTUNE_CONSTEXPR Work plan_work(const Problem& problem, const Plan& plan) {
  Work work;
  for (unsigned s = 0; s <= plan.stage_count; ++s) {
    if (s < plan.stage_count) work += stage_work(problem.precision, plan, stage(plan, s));
    if (has_exchange(plan, s)) work += exchange_work(problem.precision, plan, exchange(problem.precision, plan, s));
  }
  const double size = executed_size(problem);
  const double bytes = 2 * part_bytes(problem.precision) * size;
  if (plan.algorithm != Algorithm::direct) work += Work{work};
  if (plan.algorithm == Algorithm::bluestein) {
    work += {4 * (plan.length + 2 * size), plan.length + 2 * size, bytes * (2 + plan.length / size), 0};
  }
  // Random reads of shared memory take about three times the wavefronts.
  if (plan.algorithm == Algorithm::rader) work += {4 * size, 9 * size, 9 * bytes, 4};
  if (is_folded(problem)) work += {10 * size, 2 * size, 2 * bytes, 2};
  return work;
}

/// Registers per thread that the FFT would like, before the block's size limits them.
FFTUNE_CONSTEXPR unsigned estimated_registers(Precision precision, const Plan& plan) {
  const unsigned values = most_slots(plan) * part_bytes(precision) / 2;
  // While it waits for its round to write, a thread holds old and new values.
  const bool waits = plan.rounds > 1 && plan.rounds > slots(plan) / plan.radices[0];
  const unsigned waiting = !waits ? 0 : values / (plan.transfer == Transfer::whole ? 2 : 4);
  const unsigned tables = plan.algorithm == Algorithm::direct ? 0 : values / 4;
  return values + waiting + tables + values / 8 + 5 * part_bytes(precision);
}

/// Cycles for the work alone, on an SM that never waits.
FFTUNE_CONSTEXPR double busy_cycles(const Architecture& arch, Precision precision, const Work& work) {
  const double issue = (work.arithmetic + work.instructions) / (kSchedulersPerSm * kWarpSize);
  const double arithmetic = work.arithmetic / (precision == Precision::fp64 ? arch.fp64_lanes : arch.fp32_lanes);
  const double compute = greater(issue, arithmetic);
  const double memory = work.bytes / kWavefrontBytes;
  return greater(compute, memory) + 0.45 * lesser(compute, memory);
}

/// `registers` is what a thread would like; those that the block cannot have spill. Requires a block that fits the SM.
FFTUNE_CONSTEXPR double estimated_cycles(const Problem& problem, const Plan& plan, unsigned ffts_per_block, Work work,
                                         unsigned registers) {
  const Architecture arch = architecture(problem.sm);
  const unsigned threads = block_threads(problem, plan, ffts_per_block);
  const unsigned granted = lesser(registers, register_budget(threads));
  // The compiler stores and reloads each register that it lacks about three times in a stage.
  const unsigned stages = plan.stage_count * (plan.algorithm == Algorithm::direct ? 1 : 2);
  work.bytes += 24.0 * (registers - granted) * plan.threads * stages;

  const BlockResources block{threads, granted, shared_bytes_per_fft(problem, plan) * ffts_per_block};
  const double blocks = greater(occupancy(arch, block).blocks_per_sm, 1U);
  const double warps = ceil_div(threads, kWarpSize);
  const double idle_lanes = warps * kWarpSize / threads;
  const double latency = 1 + 1.2 / (blocks * warps);
  const double barriers =
      kWarpSize % plan.threads == 0 ? 1 : 1 + 0.02 * work.barriers / blocks + 0.1 / (blocks * blocks);
  return busy_cycles(arch, problem.precision, work) * idle_lanes * latency * barriers /
         implicit_batching(problem.precision);
}

FFTUNE_CONSTEXPR double estimated_cycles(const Problem& problem, const Plan& plan, unsigned ffts_per_block) {
  return estimated_cycles(problem, plan, ffts_per_block, plan_work(problem, plan),
                          estimated_registers(problem.precision, plan));
}

}  // namespace fftune::plan
