// What the shipped records promise.
#include "backends/native/grid_selection.hpp"
#include "backends/native/record_files.hpp"
#include "backends/native/selection.hpp"
#include "model/description.hpp"
#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

const native::RecordSet& shipped_records() {
  static const native::RecordSet set = native::read_native_records(SOURCE_FOLDER "/generated");
  return set;
}

/// The default budget stands for cuFFTDx 1.8's memory. This runs on the records that have an entry over it.
TEST(ShippedRecords, NoDefaultTakesMoreMemoryThanCufftdxs) {
  unsigned checked = 0;
  for (const auto& [key, entries] : shipped_records().records) {
    const auto passes = [&, budget = plan::default_budget(key)](const native::Entry& entry) {
      return entry.implementation().shared_bytes_per_fft > budget;
    };
    if (key.grid || std::ranges::none_of(entries, passes)) continue;
    EXPECT_FALSE(passes(*native::select({key}, shipped_records()).entry)) << describe(key);
    ++checked;
  }
  EXPECT_GT(checked, 60);
}

TEST(ShippedRecords, EveryDefaultWasTimedWithOneRow) {
  for (const auto& [key, entries] : shipped_records().records) {
    if (key.grid) continue;
    const native::Entry* entry = native::select({key}, shipped_records()).entry;
    ASSERT_NE(entry, nullptr) << describe(key);
    EXPECT_TRUE(entry->suggested().basis == Basis::measured && entry->is_fully_scored()) << describe(key);
  }
}

TEST(ShippedRecords, EveryGridGetsItsFirstEntryWithTheMemoryThatItWasTimedWith) {
  const native::GridRecords grids(std::make_shared<const native::RecordSet>(shipped_records()));
  unsigned checked = 0;
  for (const auto& [key, entries] : shipped_records().records) {
    if (!key.grid) continue;
    const Schedule schedule = grids.select({key}).schedule;
    EXPECT_EQ(schedule.id, entries.front().implementation().id) << describe(key);
    EXPECT_EQ(schedule.most_shared_bytes(), entries.front().implementation().shared_bytes_per_fft) << describe(key);
    ++checked;
  }
  EXPECT_GT(checked, 100);
}

TEST(ShippedRecords, TheDropInGetsAnEntryThatWasTimedAtEachPowerOfTwo) {
  for (unsigned size = 64; size <= 32768; size *= 2) {
    plan::Config config{{.size = size, .sm = 900}};
    config.defaults = plan::Defaults::cufftdx;
    EXPECT_NE(native::select(config, shipped_records()).entry, nullptr) << size;
  }
}

}  // namespace
}  // namespace fftune::tool::test
