#include <gtest/gtest.h>

#include <set>

#include <fftune/plan/conflicts.hpp>

#include "support/problems.hpp"
#include "support/random_plan.hpp"

namespace fftune::test {
namespace {

using plan::Banking;
using plan::Transfer;

std::set<int> places(const plan::Walk& walk) {
  std::set<int> found;
  for (unsigned j = 0; j < walk.stage.butterflies; ++j) {
    const plan::Address start = walk.address(j % walk.threads, j / walk.threads);
    EXPECT_EQ(start.sum() % static_cast<int>(walk.vector), 0) << "a wide access must be aligned";
    for (unsigned r = 0; r < walk.stage.radix; ++r) found.insert((start + r * walk.element_pitch).sum());
  }
  return found;
}

TEST(InPlace, EveryWalkVisitsTheSamePlacesOnceEach) {
  Dice dice(1);
  for (int checked = 0; checked < 400;) {
    const auto problem = random_problem(dice, random_size(dice, 2048), 900);
    const auto plan = problem ? random_plan(dice, *problem) : std::nullopt;
    if (!problem || !plan || plan->transfer != Transfer::in_place) continue;
    SCOPED_TRACE(std::to_string(problem->size) + ", id " + std::to_string(plan::encode(*plan)));
    const plan::InPlaceLayout layout(problem->precision, *plan);
    const std::set<int> filled = places(layout.entering());
    ASSERT_EQ(filled.size(), plan->length);
    ASSERT_GE(*filled.begin(), 0);
    ASSERT_LT(static_cast<unsigned>(*filled.rbegin()), plan::row_units(*problem, *plan));
    for (unsigned s = 0; s < plan->stage_count; ++s) ASSERT_EQ(places(layout.of_stage(s)), filled) << "stage " << s;
    ASSERT_EQ(places(layout.leaving()), filled);
    ++checked;
  }
}

unsigned conflicts(const plan::Plan& plan) {
  const plan::Wavefronts count = plan::count_wavefronts(c2c(plan.length).problem, plan, 1);
  return count.actual - count.ideal;
}

TEST(InPlace, HasNoBankConflictsIfTheEndRadicesFillWavefronts) {
  for (const unsigned middle : {4U, 15U, 16U}) {
    EXPECT_EQ(conflicts(direct_plan(32, {32, middle, 16}, Transfer::in_place, Banking::padded)), 0U) << middle;
    EXPECT_GT(conflicts(direct_plan(32, {32, middle, 16}, Transfer::in_place, Banking::dense)), 0U) << middle;
  }
}

TEST(InPlace, HoldsOnlyOneButterflyOfARadixThatDoesNotSuitTheSlots) {
  EXPECT_EQ(plan::most_slots(direct_plan(30, {30, 20, 10}, Transfer::whole)), 40U);
  EXPECT_EQ(plan::most_slots(direct_plan(30, {30, 20, 10}, Transfer::in_place)), 30U);
}

TEST(InPlace, NeedsAnInnerStage) {
  EXPECT_FALSE(plan::is_valid(c2c(1024).problem, direct_plan(32, {32, 32}, Transfer::in_place)));
  EXPECT_TRUE(plan::is_valid(c2c(960).problem, direct_plan(30, {30, 32}, Transfer::in_place)));
}

}  // namespace
}  // namespace fftune::test
