#include "commands/emit.hpp"

#include <unistd.h>

#include <algorithm>

#include "backends/backend.hpp"
#include "commands/emit_checks.hpp"
#include "records/record_file.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

void report_misfits(const std::vector<Misfit>& misfits, const EmitOptions& options, const Listener& listener) {
  if (misfits.empty()) return;
  std::vector<std::string> named;
  for (const auto& [problem, bytes] : misfits)
    named.push_back(fmt::format("{} (the smallest takes {})", describe(problem), bytes));
  const std::string line =
      fmt::format("nothing fits the cap of {} bytes for {}", *options.ranking.cap, first_few(named, "and {} more"));
  if (options.strict) throw answer_is_no("{}", line);
  listener.warn(line);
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

EmitResult emit(const Catalog& catalog, const EmitOptions& options, const Listener& listener) {
  EmitOptions chosen = options;
  chosen.ranking = for_catalog(options.ranking, catalog);
  const Draft draft = backend_of(options.ranking.backend).emit(catalog, chosen, listener);
  report_misfits(draft.misfits, options, listener);
  if (options.ranking.kernel) check_kernel_winners(draft.winners, catalog, options, listener);
  if (const auto warning = catalog.own() != nullptr ? catalog.own()->disturbance() : std::nullopt)
    listener.warn(*warning);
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
