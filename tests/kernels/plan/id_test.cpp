#include <gtest/gtest.h>

#include <fftune/plan/revision.hpp>
#include <tuple>

#include "support/problems.hpp"
#include "support/random_plan.hpp"

namespace fftune::test {
namespace {

auto fields(const plan::Plan& p) {
  return std::tuple(p.family, p.length, p.threads, p.elements, std::vector(p.radices, p.radices + p.stage_count),
                    p.transfer, p.rounds, p.banking, p.twiddles);
}

TEST(Id, DecodesToThePlanThatItEncodes) {
  Dice dice(1);
  for (int checked = 0; checked < 3000;) {
    const auto problem = random_problem(dice, random_size(dice, plan::kMaxLength), 900);
    const auto plan = problem ? random_plan(dice, *problem) : std::nullopt;
    if (!problem || !plan) continue;
    const plan::Id id = plan::encode(*plan);
    ASSERT_LT(id, plan::Id{1} << 53);
    ASSERT_TRUE(plan::decode(*problem, id)) << id;
    ASSERT_EQ(fields(*plan::decode(*problem, id)), fields(*plan));
    ++checked;
  }
}

TEST(Id, WithAnyBitChangedNamesAnotherValidPlanOrNone) {
  const plan::Problem problem = c2c(8192).problem;
  const plan::Id id = plan::encode(direct_plan(32, {32, 16, 16}));
  for (unsigned bit = 0; bit < 64; ++bit) {
    const plan::Id changed = id ^ plan::Id{1} << bit;
    const auto plan = plan::decode(problem, changed);
    EXPECT_TRUE(!plan || (plan::is_valid(problem, *plan) && plan::encode(*plan) == changed)) << bit;
  }
  EXPECT_FALSE(plan::decode(problem, 0));
  EXPECT_FALSE(plan::decode(problem, ~plan::Id{0}));
}

TEST(Id, OfAnotherAlgorithmOrSizeIsUnknown) {
  EXPECT_FALSE(plan::decode(c2c(1009).problem, plan::encode(direct_plan(32, {32, 32}))));
  EXPECT_FALSE(plan::decode(c2c(1000).problem, plan::encode(direct_plan(32, {32, 32}))));
}

// Ids are pinned in users' source. These rows may be added to, and a byte count may fall; nothing else may change.
TEST(Id, KeepsItsShapeInEveryRelease) {
  struct Released {
    plan::Config config;
    plan::Id id;
    unsigned elements_per_thread;
    unsigned threads;
    unsigned shared_bytes;
  };

  const Released rows[] = {
      {c2c(64), 954433537, 8, 8, 704},
      {c2c(257), 130894266385, 17, 16, 2304},
      {c2c(1920), 270242054145, 30, 64, 15584},
      {c2c(4093), 17106786025481, 16, 256, 69632},
      {c2c(8192), 64356319233, 32, 256, 69632},
      {c2c(32768), 270514749473, 32, 1024, 147456},
      {c2c(1024, 900, plan::Precision::fp64), 4226777089, 32, 32, 16896},
      {r2c(2048, real_mode::folded), 4226777089, 64, 32, 8704},
  };
  for (const Released& row : rows) {
    const auto plan = plan::decode(row.config.problem, row.id);
    ASSERT_TRUE(plan) << row.id;
    const plan::Shape shape = plan::shape(row.config.problem, *plan);
    EXPECT_EQ(shape.elements_per_thread, row.elements_per_thread) << row.id;
    EXPECT_EQ(shape.threads_per_fft, row.threads) << row.id;
    EXPECT_LE(shape.shared_bytes_per_fft, row.shared_bytes) << row.id;
  }
}

TEST(Revision, ATimeStandsUntilItsOwnFamilyChanges) {
  EXPECT_EQ(plan::standing_revision(4, 4, 6), 6U);
  EXPECT_EQ(plan::standing_revision(5, 4, 6), 6U);
  EXPECT_EQ(plan::standing_revision(4, 5, 6), 4U);
  EXPECT_EQ(plan::standing_revision(7, 4, 6), 7U);
  for (unsigned each = 0; each < plan::kFamilyCount; ++each) {
    const auto family = static_cast<plan::Family>(each);

    EXPECT_LE(plan::traits(family).revision, plan::kKernelRevision);
  }
}

}  // namespace
}  // namespace fftune::test
