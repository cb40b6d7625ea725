#include <gtest/gtest.h>

#include <cmath>
#include <utility>
#include <vector>

#include "support/problems.hpp"
#include "support/random_plan.hpp"

namespace fftune::test {
namespace {

std::vector<std::pair<plan::Problem, plan::Plan>> accepted_plans(unsigned seed) {
  Dice dice(seed);
  std::vector<std::pair<plan::Problem, plan::Plan>> drawn;
  while (drawn.size() < 2000) {
    const auto problem = random_problem(dice, random_size(dice, 8192), dice.among({750U, 860U, 900U}));
    const auto plan = problem ? random_plan(dice, *problem) : std::nullopt;
    if (problem && plan && !plan::refuse_plan({*problem}, *plan)) drawn.emplace_back(*problem, *plan);
  }
  return drawn;
}

TEST(Model, ItsScoreIsTheGeometricMeanOfPositiveCycles) {
  for (const auto& [problem, plan] : accepted_plans(2)) {
    const plan::Cycles cycles = plan::estimated_cycles(problem, plan, plan::implicit_batching(problem.precision));
    ASSERT_GT(cycles.resident, 0);
    ASSERT_GT(cycles.stream, cycles.resident);
    ASSERT_NEAR(cycles.score() / std::cbrt(cycles.stream * cycles.conv * cycles.resident), 1, 1e-3);
  }
}

TEST(Model, OneThreadComputesFastestAndStreamsSlowest) {
  const plan::Problem problem = c2c(64).problem;
  const plan::Cycles alone = plan::estimated_cycles(problem, plan::single_thread_plan(64), 128);
  const plan::Cycles eight = plan::estimated_cycles(problem, direct_plan(8, {8, 8}), 16);
  EXPECT_LT(alone.resident, eight.resident);
  EXPECT_GT(alone.stream, 2 * eight.stream);
}

TEST(SuggestedBlocksPerSm, FitTheSmAndLeaveTheRegistersThatAPlanNeeds) {
  for (const auto& [problem, plan] : accepted_plans(3)) {
    const unsigned bytes = plan::shared_bytes_per_fft(problem, plan) * plan::implicit_batching(problem.precision);
    const unsigned blocks = plan::suggested_blocks_per_sm(problem, plan, plan.threads, bytes);
    const unsigned registers = plan::register_budget(plan.threads, blocks);
    ASSERT_GE(plan::occupancy(plan::architecture(problem.sm), {plan.threads, registers, bytes}).blocks_per_sm, blocks);
    ASSERT_GE(registers, std::min(plan::needed_registers(problem, plan), plan::register_budget(plan.threads)));
  }
}

}  // namespace
}  // namespace fftune::test
