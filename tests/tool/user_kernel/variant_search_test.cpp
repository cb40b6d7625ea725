#include "user_kernel/variant_search.hpp"

#include <deque>
#include <random>

#include "support/sweep_sandbox.hpp"
#include "user_kernel/requirement.hpp"

namespace fftune::tool {
namespace {

/// Three EPTs with so many implementations each, in four sizes of block.
std::vector<FftOption> made_up_options(unsigned size, unsigned implementations) {
  std::vector<FftOption> options;
  for (unsigned id = 0; id < 3 * implementations; ++id) {
    const unsigned ept = 4U << id % 3;
    for (const unsigned ffts : {4, 8, 16, 32})
      options.push_back({{{id, ept, size / ept, 64 * id}, ffts}, {}, 0.002 * id});
  }
  return options;
}

VariantSpace made_up_space(unsigned implementations, size_t values = 4) {
  std::vector<ParameterValue> pads;
  for (size_t value = 0; value < values; ++value) pads.emplace_back(static_cast<std::int64_t>(value));
  return {{{"Rows"}, {"Columns"}, {.name = "Back", .inverse_of = 0}},
          {made_up_options(64, implementations), made_up_options(128, implementations)},
          {{"PAD", pads}}};
}

std::vector<VariantNumber> with_one_block(const VariantSpace& space) {
  std::vector<VariantNumber> allowed;
  for (VariantNumber number = 0; number < space.size(); ++number) {
    const Candidate& rows = space.fft_axes()[0][space.coordinate(number, 0)].candidate;
    const Candidate& columns = space.fft_axes()[1][space.coordinate(number, 1)].candidate;
    if (rows.block_threads(Precision::fp32) == columns.block_threads(Precision::fp32)) allowed.push_back(number);
  }
  return allowed;
}

/// The block, the padding in it and each implementation have effects of their own, and so has each variant.
double made_up_time(const VariantSpace& space, VariantNumber number, unsigned seed) {
  const auto effect = [&](double most, std::initializer_list<size_t> key) {
    std::uint64_t mixed = seed;
    for (const size_t part : key) mixed = (mixed ^ mixed >> 29 ^ part) * 0x9E3779B97F4A7C15 + 1;
    return 1 + most * static_cast<double>(mixed >> 40) / (1 << 24);
  };
  const Candidate& rows = space.fft_axes()[0][space.coordinate(number, 0)].candidate;
  const Candidate& columns = space.fft_axes()[1][space.coordinate(number, 1)].candidate;
  return effect(0.8, {1, rows.implementation.threads_per_fft, rows.ffts_per_block, columns.ffts_per_block}) *
         effect(0.5, {2, columns.implementation.threads_per_fft, space.coordinate(number, 2)}) *
         effect(0.15, {3, rows.implementation.id}) * effect(0.15, {4, columns.implementation.id}) *
         effect(0.02, {5, number});
}

TEST(VariantSearch, ComesNearTheBestWithATenthOfTheSpaceAndManyUnderWay) {
  const VariantSpace space = made_up_space(5);
  const std::vector<VariantNumber> allowed = with_one_block(space);
  for (unsigned seed = 1; seed <= 3; ++seed) {
    VariantSearch search(space, allowed);
    std::deque<VariantNumber> under_way;
    double found = HUGE_VAL;
    for (size_t tried = 0; tried < allowed.size() / 10; ++tried) {
      while (under_way.size() < 16) under_way.push_back(search.next().value());
      const double time = made_up_time(space, under_way.front(), seed);
      search.report(under_way.front(), time);
      under_way.pop_front();
      found = std::min(found, time);
    }
    double best = HUGE_VAL;
    for (const VariantNumber number : allowed) best = std::min(best, made_up_time(space, number, seed));
    EXPECT_LE(found, 1.02 * best) << seed;
  }
}

TEST(VariantSearch, StartsFromTheRecordsAndGivesEachAllowedVariantOnce) {
  const VariantSpace space = made_up_space(1, 2);
  const std::vector<VariantNumber> allowed = with_one_block(space);
  VariantSearch search(space, allowed);
  std::vector<VariantNumber> given;
  while (const std::optional<VariantNumber> number = search.next()) {
    given.push_back(*number);
    search.report(*number, given.size() % 3 == 0 ? std::nullopt : std::optional(made_up_time(space, *number, 1)));
  }
  EXPECT_EQ(test::replaced(describe(space.variant(given.at(0))), " of " + describe(Problem()), ""),
            "PAD=0; Rows: EPT 4, 8 per block, id 0; Columns: EPT 4, 4 per block, id 0");
  std::ranges::sort(given);
  EXPECT_EQ(given, allowed);
}

TEST(VariantSpace, FindsEachOfItsVariantsAndNoOther) {
  const VariantSpace space = made_up_space(1, 2);
  for (VariantNumber number = 0; number < space.size(); ++number) EXPECT_EQ(space.find(space.variant(number)), number);
  Variant other = space.variant(5);
  EXPECT_EQ(other.ffts.at(2).candidate, other.ffts.at(0).candidate);
  other.parameters.at(0).value = std::int64_t{9};
  EXPECT_FALSE(space.find(other));
}

TEST(VariantSpace, IsRefusedPastItsLimit) {
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"120 of Rows x 120 of Columns x 400 of PAD", "5000000"},
                         [] { made_up_space(10, 400); }));
}

TEST(Requirements, AreEvaluatedOnceForAllCandidatesThatTheyCannotTellApart) {
  const VariantSpace space = made_up_space(5);
  const auto evaluations = [&](const std::string& text) {
    size_t count = 0;
    for (const Requirement::Batch& batch : Requirement(space, {text}, {{"HIDDEN", "Back::barrier_count"}}).batches())
      count += batch.cells.size();
    return count;
  };
  EXPECT_EQ(evaluations("PAD != 3"), 4);
  EXPECT_EQ(evaluations("Rows::stride == Columns::block_dim.x"), 12 * 12);
  EXPECT_EQ(evaluations("Rows::shared_memory_size < 1024 * PAD"), 60 * 4);
  EXPECT_EQ(evaluations("HIDDEN == 2"), 60);
  EXPECT_FALSE(Requirement(space, {"Rows::stride == Columns::block_dim.x or PAD"}, {}).needs_library());
  EXPECT_TRUE(Requirement(space, {"size_of<Rows>::value > PAD"}, {}).needs_library());
}

}  // namespace
}  // namespace fftune::tool
