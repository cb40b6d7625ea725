// Chooses a split plan where no record has one.
#pragma once

#include "config.hpp"

namespace fftune_impl::plan {

struct SplitOutline {
  unsigned elements;
  unsigned blocks;
  unsigned last_radix;
};

/// The plan whose middle stages are the fewest, and as alike as can be. It may not be valid.
FFTUNE_CONSTEXPR Plan split_plan(unsigned length, const SplitOutline& outline) {
  Plan plan;
  plan.split = true;
  plan.transfer = Transfer::in_place;
  plan.length = length;
  plan.blocks = outline.blocks;
  plan.elements = outline.elements;
  plan.threads = length / outline.elements / outline.blocks;
  plan.radices[plan.stage_count++] = outline.elements;
  unsigned rest = length / outline.elements / outline.last_radix;
  unsigned middles = 1;
  for (unsigned reach = outline.elements; reach < rest && middles + 2 < kMaxStages; reach *= outline.elements)
    ++middles;
  for (; middles > 1; --middles) {
    const unsigned radix = 1U << ceil_log2(rest) / middles;
    rest /= plan.radices[plan.stage_count++] = radix;
  }
  plan.radices[plan.stage_count++] = rest;
  plan.radices[plan.stage_count++] = outline.last_radix;
  return plan;
}

/// Lower is better.
FFTUNE_CONSTEXPR double split_cost(const Problem& problem, const Plan& plan) {
  const unsigned held = plan.elements * part_bytes(problem.precision) / 2;
  const unsigned bytes = shared_bytes_per_fft(problem, plan);
  const unsigned blocks = occupancy(architecture(problem.sm), {plan.threads, held + 56, bytes}).blocks_per_sm;
  if (blocks == 0) return 100;
  return plan.stage_count + 3.0 / blocks + 0.1 * ceil_log2(plan.blocks) + (held > 64 ? 0.5 : 0) +
         (held > 128 ? 10 : 0) + 2.0 * plan.blocks / plan.elements + 0.5 / plan.radices[plan.stage_count - 1];
}

/// Empty if no split plan is within the limits.
FFTUNE_CONSTEXPR Optional<Plan> best_split_plan(const Problem& problem, const Limits& limits) {
  Optional<Plan> best;
  double least = 0;
  const unsigned most_blocks = problem.cluster ? most_blocks_per_cluster(problem.sm) : 1;
  for (unsigned blocks = problem.cluster ? 2 : 1; blocks <= most_blocks; blocks *= 2) {
    for (unsigned elements = kLeastSplitElements; elements <= kMaxSlots; elements *= 2) {
      for (unsigned last = elements; 2 * last >= elements; last /= 2) {
        const Plan plan = split_plan(executed_size(problem), {elements, blocks, last});
        if (!is_valid(problem, plan) || !admits(limits, problem, plan)) continue;
        const double cost = split_cost(problem, plan);
        if (best && cost >= least) continue;
        best = plan;
        least = cost;
      }
    }
  }
  return best;
}

}  // namespace fftune_impl::plan
