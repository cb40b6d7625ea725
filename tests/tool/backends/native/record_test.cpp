#include "rank/rankings.hpp"

#include "backends/native/selection.hpp"
#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

native::RecordSet records_of(const Samples& samples, const RankOptions& options = {}) {
  return native::make_records(samples.rows, options);
}

std::multiset<plan::Id> entry_ids(const native::RecordSet& set) {
  std::multiset<plan::Id> ids;
  for (const native::Entry& entry : set.records.at(kProblem)) ids.insert(entry.implementation().id);
  return ids;
}

TEST(Record, KeepsEachImplementationOnceAndNoneThatAnotherBeatsEverywhere) {
  Samples samples = sample_sweep();
  const std::multiset<plan::Id> before = entry_ids(records_of(samples));
  EXPECT_EQ(before.size(), 4);
  const Candidate best = planned_candidate(kProblem, 32, 32 * kKiB);
  plan::Plan twin = *plan::decode(kProblem, best.implementation.id);
  twin.twiddles = plan::Twiddles::table;
  samples.time({native_implementation(kProblem, twin), 1}, 200);
  samples.time({best.implementation, 2}, 200);
  EXPECT_EQ(entry_ids(records_of(samples)), before);
}

TEST(Record, KeepsAnImplementationThatWinsOnlyInOneWorkload) {
  Samples samples = sample_sweep();
  plan::Plan twin = *plan::decode(kProblem, planned_candidate(kProblem, 32, 32 * kKiB).implementation.id);
  twin.twiddles = plan::Twiddles::table;
  samples.time({native_implementation(kProblem, twin), 1}, 200);
  samples.rows.back().time_ns = 50;
  EXPECT_EQ(entry_ids(records_of(samples)).count(plan::encode(twin)), 1);
}

TEST(Record, IsTheSameUnderEveryCapAndPrice) {
  EXPECT_EQ(entry_ids(records_of(sample_sweep(), {.cap = 20 * kKiB, .memory_price = 0})),
            entry_ids(records_of(sample_sweep())));
}

TEST(Record, ANewerRevisionLeadsOnlyOnceItHasTimedTheOldersDefault) {
  Samples samples = sample_sweep();
  const auto chosen = [&] { return native::select({kProblem}, records_of(samples)).selection.plan; };
  const plan::Plan before = chosen();
  ++samples.run.revision;
  samples.time(8, 32 * kKiB, 10);
  EXPECT_EQ(plan::encode(chosen()), plan::encode(before));
  samples.time({native_implementation(kProblem, before), 1}, 20);
  EXPECT_EQ(chosen().elements, 8);
}

TEST(Record, CompilingForAnotherSmDoesNotHideWhatItInherits) {
  Samples samples = sample_sweep();
  const Problem on_700{.size = 8192, .sm = 700};
  const plan::Id inherited_id = plan::encode(native::select({on_700}, records_of(samples)).selection.plan);
  samples.problem = on_700;
  samples.run.gpu.reset();
  samples.add(planned_candidate(on_700, 8, 32 * kKiB), Status::compiled);
  const native::RecordSet set = records_of(samples);
  const native::Entry& entry = *native::select({on_700}, set).entry;
  EXPECT_EQ(entry.implementation().id, inherited_id);
  const Ranked shown = native::figures_for(entry, on_700, entry.suggested().candidate);
  EXPECT_EQ(shown.basis, Basis::inherited);
  EXPECT_THAT(shown.time_ns, IsEmpty());
  EXPECT_EQ(set.records.at(on_700).back().suggested().basis, Basis::estimated);
}

TEST(Record, R2cAndC2rShareOneForEachRealMode) {
  Samples samples{.problem = {8192, Precision::fp32, fft_type::c2r, fft_direction::inverse, complex_layout::packed,
                              real_mode::folded, 900}};
  const Candidate folded = samples.time(16, 16 * kKiB, 10);
  const native::RecordSet set = records_of(samples);
  Problem forward{.size = 8192, .type = fft_type::r2c, .mode = real_mode::folded, .sm = 900};
  ASSERT_NE(native::select({forward}, set).entry, nullptr);
  EXPECT_EQ(native::select({forward}, set).entry->suggested().candidate, folded);
  forward.mode = real_mode::normal;
  EXPECT_EQ(native::select({forward}, set).entry, nullptr);
}

}  // namespace
}  // namespace fftune::tool::test
