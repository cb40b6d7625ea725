// The model: roughly how many cycles of one SM a candidate takes for one FFT in each workload. It orders candidates
// that have not been measured. It is not a time. Its fitted numbers are in model_constants.hpp.
#pragma once

#include "registers.hpp"
#include "work.hpp"
#include "workload.hpp"

namespace fftune_impl::plan {

/// The square root, or with `degree` 3 the cube root. A constant expression has no `pow`, so this is Newton's method,
/// from a `guess` that is first brought within a factor of 2.
FFTUNE_CONSTEXPR double root(double x, unsigned degree, double guess) {
  const auto lower_power = [degree](double base) { return degree == 3 ? base * base : base; };
  while (guess * lower_power(guess) > x) guess /= 2;
  while (guess * lower_power(guess) < x) guess *= 2;
  for (unsigned step = 0; step < 5; ++step) guess = ((degree - 1) * guess + x / lower_power(guess)) / degree;
  return guess;
}

struct Cycles {
  double stream = 0;
  double conv = 0;
  double resident = 0;

  FFTUNE_CONSTEXPR double in(workload measure) const {
    return measure == workload::stream ? stream : measure == workload::conv ? conv : resident;
  }

  /// The geometric mean, as in the ranking.
  FFTUNE_CONSTEXPR double score() const { return root(stream * conv * resident, 3, stream); }
};

/// Cycles for the work alone, on an SM that never waits.
FFTUNE_CONSTEXPR double busy_cycles(const Architecture& arch, Precision precision, const Work& work,
                                    const ModelConstants& constants) {
  const double issue = (work.arithmetic + work.instructions) / (kSchedulersPerSm * kWarpSize);
  const double arithmetic =
      work.arithmetic / (precision == Precision::fp64 ? arch.fp64_lanes / constants.fp64_slowdown : arch.fp32_lanes);
  const double compute = greater(issue, arithmetic);
  const double memory = (work.exchange_bytes + work.other_bytes) / kWavefrontBytes;
  return greater(compute, memory) + constants.unhidden_share * lesser(compute, memory);
}

namespace detail {

/// One row's work in blocks of some shape.
class BlockModel {
 public:
  FFTUNE_CONSTEXPR BlockModel(const Problem& problem, const Plan& plan, unsigned rows, unsigned shared_bytes,
                              const Work& work, const ModelConstants& constants)
      : constants_(constants),
        rows_(rows),
        shared_bytes_(shared_bytes),
        warps_(ceil_div(rows * plan.threads, kWarpSize)),
        busy_(busy_cycles(architecture(problem.sm), problem.precision, work, constants) * warps_ * kWarpSize /
              (rows * plan.threads)),
        barriers_(kWarpSize % plan.threads == 0 ? 0 : work.barriers),
        code_((work.arithmetic + work.instructions) / plan.threads),
        row_bytes_((is_real(problem) ? problem.size : 2 * problem.size) * part_bytes(problem.precision)),
        run_bytes_((is_real(problem) && !is_folded(problem) ? 1 : 2) * part_bytes(problem.precision) * plan.threads),
        shares_sectors_(plan.threads > 1 && run_bytes_ % kSectorBytes != 0) {}

  /// With its values in registers. Few warps hide little latency, and may not share the schedulers evenly.
  FFTUNE_CONSTEXPR double computing(unsigned blocks) const {
    const double warps = blocks * warps_;
    const double unevenness = round_up(blocks * warps_, kSchedulersPerSm) / warps - 1;
    return busy_ * (1 + constants_.latency_warps / warps) * (1 + constants_.barrier_slowdown * barriers_ / blocks) *
           (1 + constants_.uneven_slowdown * unevenness);
  }

  /// Between a load and a store. `latency` is the cycles that a block waits for other data than its own.
  FFTUNE_CONSTEXPR double streaming(unsigned blocks, unsigned transforms, double latency) const {
    const double copy = 2 * row_bytes_ / constants_.copy_bytes_per_cycle;
    const double scatter = scattering(blocks);
    const double memory =
        joint_limit(copy * joint_limit(1, scatter, kSharp), constants_.cycles_per_block / rows_, kSharp);
    const double compute =
        transforms * computing(blocks) +
        copy * (constants_.copy_compute_share + constants_.filter_compute_share * scatter * (transforms - 1));
    const double waiting = (latency / rows_ + constants_.waiting_cycles_per_byte * row_bytes_) / blocks;
    const double overflow = joint_limit(1, transforms * code_ / constants_.cached_code_slots, kSharp);
    return joint_limit(memory, joint_limit(compute, waiting, kSoft), kSharp) * overflow * overflow;
  }

 private:
  static constexpr unsigned kSectorBytes = 32;

  enum Sharpness : unsigned { kSoft = 1, kSharp = 3 };

  /// The larger of two limits, and a little more where they are close. About (a^k + b^k)^(1/k), for k = 2^`sharpness`.
  FFTUNE_CONSTEXPR double joint_limit(double a, double b, Sharpness sharpness) const {
    double closeness = lesser(a, b) / greater(a, b);
    for (unsigned i = 0; i < sharpness; ++i) closeness *= closeness;
    return greater(a, b) * (1 + constants_.close_limits_slowdown * closeness / (1U << sharpness));
  }

  /// The memory system's load, where 1 is as much as a copy can bear. Short runs touch more cache lines. They also
  /// share sectors, which are fetched again if what is in flight overflows L1.
  FFTUNE_CONSTEXPR double scattering(unsigned blocks) const {
    constexpr double kKiB = 1024;               // each block reserves one, and L1 keeps one at least
    constexpr double kCacheBytes = 256 * kKiB;  // L1 and shared memory together
    constexpr double kLineBytes = 128;
    const double in_flight = blocks * rows_ * row_bytes_;
    const double lines = greater(1.0, lesser(row_bytes_, kLineBytes) / run_bytes_);
    const double crowding = run_bytes_ < 2 * kSectorBytes ? lesser(2 * in_flight / kCacheBytes, 1.0) : 0;
    const double l1_bytes = greater(kCacheBytes - blocks * (shared_bytes_ + kKiB), kKiB);
    const double overflow = lesser(in_flight / l1_bytes, constants_.most_l1_overflow);
    const double shared = shares_sectors_ ? 1.0 * kSectorBytes / greater(run_bytes_, +kSectorBytes) : 0;
    return (lines * (1 + constants_.crowding_slowdown * crowding) + constants_.shared_sector_load * shared * overflow) /
           constants_.bearable_load;
  }

  const ModelConstants& constants_;
  unsigned rows_;
  unsigned shared_bytes_;
  unsigned warps_;
  double busy_;
  double barriers_;
  double code_;
  double row_bytes_;
  unsigned run_bytes_;  ///< that the row's threads load side by side
  bool shares_sectors_;
};

}  // namespace detail

/// `registers` is what a thread would like; those that the block cannot have spill. Requires a block that fits the SM.
FFTUNE_CONSTEXPR Cycles estimated_cycles(const Problem& problem, const Plan& plan, unsigned ffts_per_block, Work work,
                                         unsigned registers, const ModelConstants& constants = {}) {
  const unsigned batching = implicit_batching(problem.precision);
  const unsigned threads = block_threads(problem, plan, ffts_per_block);
  const unsigned shared_bytes = shared_bytes_per_fft(problem, plan) * ffts_per_block;
  const unsigned granted = lesser(registers, register_budget(threads));
  // Spills go to L1, which has what shared memory leaves.
  work.other_bytes += (constants.bytes_per_spill + shared_bytes / constants.shared_bytes_per_spill_byte) *
                      (registers - granted) * plan.threads;
  const detail::BlockModel model(problem, plan, ffts_per_block / batching, shared_bytes, work, constants);

  const Architecture arch = architecture(problem.sm);
  const unsigned blocks = greater(occupancy(arch, {threads, granted, shared_bytes}).blocks_per_sm, 1U);
  // The compiler gives `conv` about the registers that the suggested bounds would. It waits for the part of its filter
  // that it has no room to load early.
  const unsigned held = slots(plan) * value_registers(problem.precision);
  const unsigned conv_blocks = suggested_blocks_per_sm(arch, {threads, registers, shared_bytes}, held);
  const unsigned spare = greater(register_budget(threads, conv_blocks), registers) - registers;
  const double unprepared = 1 - lesser(1.0, 1.0 * spare / held);
  return {
      model.streaming(blocks, 1, 0) / batching,
      model.streaming(conv_blocks, 2, constants.filter_cycles + constants.late_filter_cycles * unprepared) / batching,
      model.computing(blocks) / batching};
}

FFTUNE_CONSTEXPR Cycles estimated_cycles(const Problem& problem, const Plan& plan, unsigned ffts_per_block,
                                         const ModelConstants& constants = {}) {
  return estimated_cycles(problem, plan, ffts_per_block, plan_work(problem, plan, constants),
                          needed_registers(problem, plan), constants);
}

}  // namespace fftune_impl::plan
