// How many registers a plan's threads take, and so how many blocks an SM should hold.
#pragma once

#include "shape.hpp"

namespace fftune::plan {

FFTUNE_CONSTEXPR unsigned value_registers(Precision precision) {
  return part_bytes(precision) / 2;
}

/// With fewer than this a thread spills.
FFTUNE_CONSTEXPR unsigned needed_registers(const Problem& problem, const Plan& plan) {
  const unsigned each = value_registers(problem.precision);
  unsigned values = most_slots(plan) * each;
  // While it waits for its round to write, a thread holds old and new values.
  if (plan.rounds > 1 && plan.rounds > slots(plan) / plan.radices[0]) {
    values += values / (plan.transfer == Transfer::whole ? 2 : 4);
  }
  // Only powers of two get half of their twiddles for nothing.
  for (unsigned s = 1; s < plan.stage_count; ++s) {
    if (!is_power_of_two(plan.radices[s])) values = greater(values, plan.radices[s] * each * 5 / 4);
  }
  const bool has_tables = plan.algorithm != Algorithm::direct || is_folded(problem);
  return values + (has_tables ? values / 4 : 0) + (plan.banking == Banking::swizzled ? 8 : 0) + 12 + 4 * each;
}

/// The second argument of __launch_bounds__. Left to itself the compiler often takes a few registers too many for
/// another block, or saves some that no other block can use. This leaves a thread room to load as many values again,
/// such as a filter's, well before it needs them, unless that would leave one block alone on the SM.
FFTUNE_CONSTEXPR unsigned suggested_blocks_per_sm(const Problem& problem, const Plan& plan, unsigned threads,
                                                  unsigned shared_bytes) {
  const Architecture arch = architecture(problem.sm);
  const unsigned needed = needed_registers(problem, plan);
  const unsigned roomy = lesser(greater(slots(plan) * value_registers(problem.precision) * 5 / 2, 16U) - 16, 128U);
  const unsigned blocks = occupancy(arch, {threads, greater(needed, roomy), shared_bytes}).blocks_per_sm;
  return blocks > 1 || occupancy(arch, {threads, needed, shared_bytes}).blocks_per_sm < 2 ? greater(blocks, 1U) : 2;
}

}  // namespace fftune::plan
