// What the shipped records promise.
#include "backends/native/backend.hpp"
#include "backends/native/record_files.hpp"
#include "backends/native/selection.hpp"
#include "model/config_parser.hpp"
#include "model/description.hpp"
#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

const native::RecordSet& shipped_records() {
  static const native::RecordSet set = native::read_native_records(SOURCE_FOLDER "/generated");
  return set;
}

Candidate shipped_choice(const plan::Config& config) {
  const plan::Selection selection = native::select(config, shipped_records()).selection;
  EXPECT_FALSE(selection.refusal) << describe(config);
  return {native_implementation(config.problem, selection.plan),
          config.ffts_per_block.value_or(selection.suggested_ffts_per_block)};
}

TEST(ShippedRecords, NoDefaultTakesMoreMemoryThanCufftdxs) {
  ASSERT_GT(shipped_records().records.size(), 100);
  for (const auto& [key, entries] : shipped_records().records) {
    EXPECT_LE(shipped_choice({key}).implementation.shared_bytes_per_fft, native::free_bytes(key)) << describe(key);
  }
  EXPECT_EQ(native::free_bytes({1024}), 8448);
  EXPECT_EQ(native::free_bytes({8192}), 33792);
  EXPECT_EQ(native::free_bytes({1296}), 10368);
  EXPECT_EQ(native::free_bytes({3072}), 33792);
}

TEST(ShippedRecords, OneFftPerBlockGetsACandidateThatWasTimedSo) {
  for (const auto& [key, entries] : shipped_records().records) {
    const unsigned fewest = plan::implicit_batching(key.precision);
    const Ranked* entry = native::select({key, {}, fewest}, shipped_records()).entry;
    ASSERT_NE(entry, nullptr) << describe(key);
    EXPECT_EQ(std::pair(entry->basis, entry->candidate.ffts_per_block), std::pair(Basis::measured, fewest))
        << describe(key);
  }
}

TEST(ShippedRecords, TheDropInGetsAnEntryThatWasTimedAtEachPowerOfTwo) {
  for (unsigned size = 64; size <= 32768; size *= 2) {
    plan::Config config{{.size = size, .sm = 900}};
    config.defaults = plan::Defaults::cufftdx;
    EXPECT_NE(native::select(config, shipped_records()).entry, nullptr) << size;
  }
}

/// Each line of the sample is a description that took at most 48 KiB.
TEST(ShippedRecords, WhatFitted48KibInTheReleaseStillDoes) {
  std::ifstream sample(SOURCE_FOLDER "/tests/tool/store/released/within-48-kib-1.txt");
  unsigned checked = 0;
  for (std::string words, header; sample >> words >> header; ++checked) {
    ParsedConfig parsed = parse_config(words);
    parsed.config.problem.sm = parsed.sm.value();
    if (header == "compat") parsed.config.defaults = plan::Defaults::cufftdx;
    const Implementation chosen = shipped_choice(parsed.config).implementation;
    EXPECT_LE(chosen.shared_bytes_per_fft * plan::ffts_per_block(parsed.config), plan::kBytesWithoutOptIn) << words;
  }
  EXPECT_GT(checked, 1000);
}

}  // namespace
}  // namespace fftune::tool::test
