#include <algorithm>
#include <random>

#include "rank/rank.hpp"
#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

Ranked scored(plan::Id id, unsigned bytes, double score, unsigned ffts_per_block = 1) {
  return {.candidate = {{id, 8, 8, bytes}, ffts_per_block}, .score = score};
}

std::vector<plan::Id> ids_of(const std::vector<Ranked>& ranking) {
  std::vector<plan::Id> ids;
  for (const Ranked& ranked : ranking) ids.push_back(ranked.candidate.implementation.id);
  return ids;
}

TEST(Order, WithinTheTieLessSharedMemoryWins) {
  EXPECT_THAT(ids_of(order({scored(1, 65536, 100), scored(2, 32768, 101.9)}, 0.02, {})), ElementsAre(2, 1));
  EXPECT_THAT(ids_of(order({scored(1, 65536, 100), scored(2, 32768, 102.1)}, 0.02, {})), ElementsAre(1, 2));
}

TEST(Order, TiesDoNotChain) {
  EXPECT_THAT(ids_of(order({scored(1, 400, 100), scored(2, 200, 101.5), scored(3, 100, 103)}, 0.02, {})),
              ElementsAre(2, 1, 3));
}

TEST(Order, TheCapIsPerBlockAndDropsNothing) {
  const std::vector<Ranked> ordered = order({scored(1, 300, 10, 4), scored(2, 900, 20), scored(3, 1100, 30)}, 0, 1000);
  EXPECT_THAT(ids_of(ordered), ElementsAre(2, 3, 1));
  EXPECT_TRUE(ordered[0].fits_cap);
  EXPECT_FALSE(ordered[1].fits_cap);
}

TEST(Order, EachPickIsTheSmallestWithinTheTieOfTheBestRemaining) {
  std::mt19937 random(7);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<Ranked> candidates;
    for (plan::Id id = 0; id < 30; ++id) candidates.push_back(scored(id, random() % 5 * 700, 100.0 + random() % 12));
    const std::vector<Ranked> ordered = order(candidates, 0.03, {});
    for (auto pick = ordered.begin(); pick != ordered.end(); ++pick) {
      double best = pick->score;
      for (auto rest = pick; rest != ordered.end(); ++rest) best = std::min(best, rest->score);
      const auto key = [&](const Ranked& r) {
        const auto& [id, ept, threads, bytes] = r.candidate.implementation;
        return std::tuple(r.score > best * 1.03, bytes, r.score, id);
      };
      for (auto rest = pick + 1; rest != ordered.end(); ++rest) ASSERT_LT(key(*pick), key(*rest));
    }
    std::shuffle(candidates.begin(), candidates.end(), random);
    ASSERT_EQ(ids_of(order(candidates, 0.03, {})), ids_of(ordered));
  }
}

}  // namespace
}  // namespace fftune::tool::test
