#include "emit/emit.hpp"

#include <unistd.h>

#include <algorithm>
#include <fftune/plan/revision.hpp>

#include "emit/draft.hpp"
#include "model/error.hpp"
#include "records/native.hpp"
#include "records/record_file.hpp"
#include "system/console.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

void warn_of_old_revisions(const RecordSet& set) {
  const auto is_old = [](const auto& record) {
    const Ranked& first = record.second.front();
    return first.basis == Basis::measured && first.run->revision < plan::kKernelRevision;
  };
  if (const size_t count = std::count_if(set.records.begin(), set.records.end(), is_old)) {
    warn(fmt::format("the times of {} are of an older revision of the kernels than {}; sweep again",
                     counted(count, "record"), plan::kKernelRevision));
  }
}

Draft draft_native_records(const Catalog& catalog, const EmitOptions& options) {
  const RecordSet set = make_all_records(catalog, options.ranking);
  if (set.records.empty())
    throw answer_is_no("nothing to emit: no native candidate is known to work; run fftune sweep");
  warn_of_old_revisions(set);
  Draft draft{native_outputs(set, options.ranking), set.records.size()};
  size_t estimated = 0;
  for (const auto& [key, entries] : set.records) {
    if (!entries.front().fits_cap) draft.misfits.push_back({key, block_shared_bytes(entries.front())});
    if (entries.front().basis == Basis::estimated) ++estimated;
  }
  if (estimated > 0) {
    draft.notes.push_back(fmt::format("ranked by the model, for lack of times: {}", counted(estimated, "record")));
  }
  draft.notes.push_back(fmt::format("compile with -I{} to use them", options.out.string()));
  return draft;
}

Draft make_draft(const Catalog& catalog, const EmitOptions& options) {
  if (options.reorder) return draft_reordered_records(catalog, options);
  if (options.ranking.kernel || options.ranking.backend == Backend::cufftdx) {
    return draft_tuned_headers(catalog, options);
  }
  return draft_native_records(catalog, options);
}

void report_misfits(const std::vector<Misfit>& misfits, const EmitOptions& options) {
  constexpr size_t kMostNamed = 4;
  if (misfits.empty()) return;
  std::vector<std::string> named;
  for (size_t i = 0; i < std::min(misfits.size(), kMostNamed); ++i) {
    named.push_back(fmt::format("{} (the smallest takes {})", describe(misfits[i].problem), misfits[i].least_bytes));
  }
  if (misfits.size() > kMostNamed) named.push_back(fmt::format("and {} more", misfits.size() - kMostNamed));
  const std::string line =
      fmt::format("nothing fits the cap of {} bytes for {}", *options.ranking.cap, fmt::join(named, "; "));
  if (options.strict) throw answer_is_no("{}", line);
  warn(line);
}

void check_folder_is_writable(const fs::path& out) {
  fs::path existing = absolute(out);
  while (!exists(symlink_status(existing))) existing = existing.parent_path();
  if (!is_directory(existing)) throw bad_input("{} is not a folder", existing.string());
  if (access(existing.c_str(), W_OK) != 0) throw bad_environment("cannot write in {}", existing.string());
}

}  // namespace

void check_output_folder(const std::filesystem::path& out) {
  check_folder_is_writable(out);
  check_replaceable(out, kIndexName);
  for (const fs::path& file : list_record_files(out / kRecordsFolder)) {
    check_replaceable(out, file.lexically_relative(out));
  }
}

EmitResult emit(const Catalog& catalog, const EmitOptions& options) {
  EmitOptions chosen = options;
  chosen.ranking = with_chosen_gpus(options.ranking, catalog);
  const Draft draft = make_draft(catalog, chosen);
  report_misfits(draft.misfits, options);
  if (const auto warning = catalog.own() != nullptr ? catalog.own()->disturbance() : std::nullopt) warn(*warning);
  EmitResult result{.problems = draft.problems, .notes = draft.notes};
  for (const auto& [path, text] : draft.outputs.files) result.files.push_back(path);
  if (options.check) {
    result.changed = differing_outputs(options.out, draft.outputs);
    return result;
  }
  check_folder_is_writable(options.out);
  if (draft.confirm) draft.confirm(draft.outputs);
  result.changed = write_outputs(options.out, draft.outputs);
  return result;
}

}  // namespace fftune::tool
