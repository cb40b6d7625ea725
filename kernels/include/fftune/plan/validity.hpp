// Which plans compute which problems.
#pragma once

#include "plan.hpp"

namespace fftune_impl::plan {
namespace detail {

FFTUNE_CONSTEXPR bool radices_make_length(const Plan& plan) {
  if (plan.stage_count > (plan.algorithm == Algorithm::direct ? kMaxStages : kMaxConvolutionStages)) return false;
  unsigned product = 1;
  for (unsigned s = 0; s < plan.stage_count; ++s) {
    if (plan.radices[s] < 2 || plan.radices[s] > kMaxRadix) return false;
    product *= plan.radices[s];
  }
  return product == plan.length && plan.length <= kMaxLength * plan.blocks;
}

FFTUNE_CONSTEXPR bool threads_hold_size(unsigned size, const Plan& plan) {
  if (plan.threads == 0 || plan.threads > kMaxThreadsPerBlock) return false;
  // An id stores the slots, so the threads must be the fewest that have that many.
  if (plan.threads != ceil_div(plan.length, slots(plan))) return false;
  if (slots(plan) > kMaxSlots || most_slots(plan) > stage_slot_limit(plan)) return false;
  return plan.elements >= lesser(size, 2U) && plan.elements <= lesser(size, kMaxSlots) &&
         plan.elements * plan.threads >= size;
}

FFTUNE_CONSTEXPR bool algorithm_suits(const Problem& problem, const Plan& plan) {
  const unsigned size = executed_size(problem);
  if (!requires_workspace(problem)) return plan.algorithm == Algorithm::direct && plan.length == size;
  if (!enters_aligned(plan) || !leaves_aligned(plan)) return false;
  if (plan.algorithm == Algorithm::bluestein) return plan.length >= 2 * size - 1;
  return plan.algorithm == Algorithm::rader && is_prime(size) && plan.length == size - 1;
}

FFTUNE_CONSTEXPR bool exchange_suits(const Plan& plan) {
  const bool no_options = plan.rounds == 1 && plan.banking == Banking::padded;
  if (plan.threads == 1) {
    return plan.stage_count <= 1 && no_options && plan.transfer == Transfer::whole &&
           plan.twiddles == Twiddles::squared;
  }
  const bool binary = is_power_of_two(plan.length) && is_power_of_two(plan.threads);
  if (plan.transfer == Transfer::shuffle) {
    return binary && no_options && plan.algorithm == Algorithm::direct && plan.threads <= kWarpSize &&
           most_slots(plan) == slots(plan);
  }
  if (plan.transfer == Transfer::in_place) {
    return first_inner_stage(plan) < end_inner_stage(plan) && plan.rounds == 1 && plan.banking != Banking::swizzled;
  }
  return plan.rounds >= 1 && plan.rounds <= kMaxRounds && (plan.banking != Banking::swizzled || binary);
}

FFTUNE_CONSTEXPR bool split_stages_suit(const Plan& plan) {
  const unsigned first = plan.radices[0];
  if (plan.stage_count < 3 || plan.elements % first != 0 || plan.elements % plan.radices[plan.stage_count - 1] != 0) {
    return false;
  }
  for (unsigned s = 1; s + 1 < plan.stage_count; ++s) {
    const Stage middle = stage(plan, s);
    // Only powers of two can do without a table.
    const unsigned table = greater(middle.span, middle.butterflies / middle.span);
    if (middle.slots() > stage_slot_limit(plan)) return false;
    if (!is_power_of_two(middle.radix) && table > 4 * kLongestSplitTable) return false;
  }
  return plan.blocks == 1 || (first == plan.elements && first % plan.blocks == 0);
}

FFTUNE_CONSTEXPR bool split_suits(const Problem& problem, const Plan& plan) {
  if (problem.cluster ? plan.blocks < 2 : plan.blocks != 1 || !problem.convolution) return false;
  if (problem.precision == Precision::fp16 || requires_workspace(problem)) return false;
  if (plan.algorithm != Algorithm::direct || plan.transfer != Transfer::in_place || plan.rounds != 1) return false;
  if (plan.banking != Banking::padded || plan.twiddles != Twiddles::squared) return false;
  if (!is_power_of_two(plan.elements) || plan.elements < kLeastSplitElements || plan.elements > kMaxSlots) return false;
  return plan.length == executed_size(problem) && plan.length == plan.elements * plan.threads * plan.blocks &&
         plan.threads % kWarpSize == 0 && plan.threads <= kMaxThreadsPerBlock && split_stages_suit(plan);
}

}  // namespace detail

/// Whether the kernels can run this plan for this problem. Whether it fits an SM is another question.
FFTUNE_CONSTEXPR bool is_valid(const Problem& problem, const Plan& plan) {
  if (plan.split) return detail::radices_make_length(plan) && detail::split_suits(problem, plan);
  return !problem.cluster && detail::radices_make_length(plan) &&
         detail::threads_hold_size(executed_size(problem), plan) && detail::algorithm_suits(problem, plan) &&
         detail::exchange_suits(plan);
}

}  // namespace fftune_impl::plan
