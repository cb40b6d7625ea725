// The drop-in's traits, held against those of the installed cuFFTDx's headers.
#include <gtest/gtest.h>

#include "trait_table.hpp"

namespace trait_table {
namespace {

#if defined(WITH_CUFFTDX)

/// These follow from the elements per thread, whose default is each library's own.
bool is_of_the_slots(const std::string& name) {
  return name == "FFT::elements_per_thread" || name == "FFT::storage_size" || name.find("_ept") != std::string::npos;
}

bool is_of_the_threads(const std::string& name) {
  return name == "FFT::stride" || name == "FFT::block_dim.x" || name == "FFT::max_threads_per_block";
}

bool fills_every_slot(const Row& row) {
  return row.executed.at("FFT::elements_per_thread") * row.executed.at("FFT::stride") == row.given.at("S::kSize");
}

void expect_alike(const Row& ours, const Row& theirs) {
  const bool has_ept = ours.given.at("S::kElements") != 0 || ours.given.at("S::kThread") != 0;
  for (const auto& [name, value] : theirs.executed) {
    const unsigned own = ours.executed.at(name);
    if (name == "FFT::shared_memory_size") {
      EXPECT_EQ(own % ours.executed.at("sizeof(typename FFT::value_type)"), 0U);
    } else if (name == "FFT::requires_workspace") {
      EXPECT_TRUE(own <= value && (own == 1 || fills_every_slot(ours)));
    } else if (is_of_the_threads(name) ? has_ept && fills_every_slot(theirs) : has_ept || !is_of_the_slots(name)) {
      EXPECT_EQ(own, value) << name;
    }
  }
  EXPECT_TRUE(fills_every_slot(ours) || !fills_every_slot(theirs));
}

TEST(BesideCufftdxsHeaders, EnumeratorsAndQuestionsAboutDescriptionsAreTheSame) {
  const Traits ours = of_drop_in().facts;
  for (const auto& [name, value] : of_cufftdx().facts) EXPECT_EQ(ours.at(name), value) << name;
}

TEST(BesideCufftdxsHeaders, SampledDescriptionsHaveTheSameTraits) {
  const std::vector<Row> ours = of_drop_in().rows;
  const std::vector<Row> theirs = of_cufftdx().rows;
  unsigned compared = 0;
  for (size_t i = 0; i < ours.size(); ++i) {
    SCOPED_TRACE(testing::PrintToString(ours[i].given));
    EXPECT_EQ(ours[i].described, theirs[i].described);
    if (theirs[i].executed.empty()) continue;
    ASSERT_FALSE(ours[i].executed.empty());
    expect_alike(ours[i], theirs[i]);
    ++compared;
  }
  EXPECT_GT(compared, ours.size() / 2);
}

#else

TEST(BesideCufftdxsHeaders, SampledDescriptionsHaveTheSameTraits) {
  GTEST_SKIP() << "no cuFFTDx: set FFTUNE_CUFFTDX_INCLUDE";
}

#endif

}  // namespace
}  // namespace trait_table
