#include "backends/native/backend.hpp"

#include <algorithm>
#include <fftune/plan/revision.hpp>

#include "backends/native/record_files.hpp"
#include "backends/native/selection.hpp"
#include "system/error.hpp"

namespace fftune::tool::native {
namespace {

void warn_of_old_revisions(const RecordSet& set, const Listener& listener) {
  const auto is_old = [](const auto& record) {
    const Ranked& first = record.second.front();
    return first.basis == Basis::measured && first.run->revision < plan::kKernelRevision;
  };
  if (const size_t count = std::count_if(set.records.begin(), set.records.end(), is_old)) {
    listener.warn(fmt::format("the times of {} are of an older revision of the kernels than {}; sweep again",
                              counted(count, "record"), plan::kKernelRevision));
  }
}

/// The block that a plain description can have within the cap, or else its smallest. The planner may go below any
/// entry.
unsigned least_block_bytes(const Problem& key, const RecordSet& set) {
  unsigned bytes = block_bytes(set.records.at(key).front());
  for (plan::Config config{key}; bytes > *set.cap;) {
    config.cap = bytes - 1;
    const plan::Selection smaller = select(config, set).selection;
    if (smaller.refusal) break;
    bytes = plan::shared_bytes_per_fft(key, smaller.plan) * plan::ffts_per_block(config);
  }
  return bytes;
}

/// The largest shipped clusters pass any usual cap, so a cluster answers to it only if the user's database has it.
bool answers_to_cap(const Problem& key, const Catalog& catalog) {
  if (!key.cluster) return true;
  const auto is_of_record = [&](const Measurement& row) { return record_key(row.problem) == key; };
  return catalog.own() != nullptr && std::ranges::any_of(catalog.own()->read(family_of(key)), is_of_record);
}

}  // namespace

Draft draft_records(const Catalog& catalog, const EmitOptions& options, const Listener& listener) {
  const RecordSet set = make_all_records(catalog, options.ranking);
  if (set.records.empty())
    throw answer_is_no("nothing to emit: no native candidate is known to work; run fftune sweep");
  warn_of_old_revisions(set, listener);
  Draft draft{native_outputs(set, options.ranking), set.records.size()};
  size_t estimated = 0;
  for (const auto& [key, entries] : set.records) {
    if (!entries.front().fits_cap && answers_to_cap(key, catalog)) {
      if (const unsigned bytes = least_block_bytes(key, set); bytes > *set.cap) draft.misfits.push_back({key, bytes});
    }
    if (entries.front().basis == Basis::estimated) ++estimated;
  }
  if (estimated > 0) {
    draft.notes.push_back(fmt::format("ranked by the model, for lack of times: {}", counted(estimated, "record")));
  }
  draft.notes.push_back(fmt::format("compile with -I{} to use them", options.out.string()));
  return draft;
}

}  // namespace fftune::tool::native
