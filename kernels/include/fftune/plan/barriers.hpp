// How many barriers of the whole block the parts of a transform pass. The emulator holds their sums to the kernels.
#pragma once

#include "exchange.hpp"

namespace fftune_impl::plan {

/// A move has one barrier before it writes and one before it reads, and parts move twice.
FFTUNE_CONSTEXPR unsigned barriers_per_round(const Plan& plan) {
  return plan.transfer == Transfer::parts ? 4 : 2;
}

FFTUNE_CONSTEXPR unsigned stockham_barriers(Precision precision, const Plan& plan) {
  if (plan.transfer == Transfer::shuffle) return 0;
  if (plan.transfer == Transfer::in_place) return 2 + end_inner_stage(plan) - first_inner_stage(plan);
  unsigned rounds = 0;
  for (unsigned boundary = 0; boundary <= plan.stage_count; ++boundary) {
    if (has_exchange(plan, boundary)) rounds += exchange(precision, plan, boundary).rounds;
  }
  return rounds * barriers_per_round(plan);
}

FFTUNE_CONSTEXPR unsigned gather_barriers(const Problem& problem, const Plan& plan, unsigned count) {
  const unsigned window = gather_slots_per_round(plan, executed_size(problem)) * plan.threads;
  return ceil_div(count, window) * barriers_per_round(plan);
}

/// What a real transform adds: mirror images, and the Nyquist value's way to or from thread 0.
FFTUNE_CONSTEXPR unsigned real_barriers(const Problem& problem, const Plan& plan) {
  const bool packed = problem.layout == complex_layout::packed;
  const bool nyquist_elsewhere = problem.size / 2 % plan.threads != 0;
  if (!is_folded(problem)) return packed && nyquist_elsewhere ? 2 : 0;
  if (plan.threads == 1 || plan.transfer == Transfer::shuffle) return 0;
  const unsigned mirror = gather_barriers(problem, plan, executed_size(problem));
  if (packed || !nyquist_elsewhere) return mirror;
  const bool mirrors_twice = problem.type == fft_type::r2c && problem.layout == complex_layout::full;
  return mirror * (mirrors_twice ? 2 : 1) + 2;
}

}  // namespace fftune_impl::plan
