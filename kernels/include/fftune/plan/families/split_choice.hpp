// The split plans that are worth a try, and their order.
#pragma once

#include "../plan.hpp"

namespace fftune_impl::plan {

struct SplitOutline {
  unsigned elements;
  unsigned blocks;
  unsigned last_radix;
};

/// The plan whose middle stages are the fewest, and as alike as can be. It may not be valid.
FFTUNE_CONSTEXPR Plan split_plan(unsigned length, const SplitOutline& outline) {
  Plan plan{Family::split};
  plan.transfer = Transfer::in_place;
  plan.length = length;
  plan.blocks = outline.blocks;
  // The cluster's barrier empties L1, so a table would come from L2 each time.
  plan.computes_twiddles = outline.blocks > 1;
  plan.elements = outline.elements;
  plan.threads = length / outline.elements / outline.blocks;
  plan.radices[plan.stage_count++] = outline.elements;
  unsigned rest = greater(length / outline.elements / outline.last_radix, 1U);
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

/// Lower is better. These are rules of thumb from an H100, in no unit.
FFTUNE_CONSTEXPR double split_cost(const Problem& problem, const Plan& plan) {
  constexpr unsigned kSectorBytes = 32;
  const unsigned value_bytes = 2 * part_bytes(problem.precision);
  // Several small blocks on an SM cover each other's waits, down to about four warps each.
  const unsigned size = ceil_log2(plan.threads);
  const double shape = 0.5 * (size > 7 ? size - 7 : 7 - size) + 0.15 * ceil_log2(plan.blocks);
  // Threads are best off with 256 bytes of values. More crowd out other blocks, and a convolution's filter.
  const unsigned held = plan.elements * value_bytes;
  const double registers = held < 256 ? 0.3 * 256 / held : (held / 256 - 1) * (problem.convolution ? 2.0 : 1.25);
  // Stores of less than a sector halve the speed.
  const bool scatters = !problem.convolution && plan.elements / plan.blocks * value_bytes < kSectorBytes;
  double stages = 1.0 / plan.radices[plan.stage_count - 1];
  for (unsigned s = 1; s + 1 < plan.stage_count; ++s) stages += 0.3 + 0.0005 * plan.radices[s];
  return shape + registers + (scatters ? 3 : 0) + stages;
}

}  // namespace fftune_impl::plan
