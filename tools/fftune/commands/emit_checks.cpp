#include "commands/emit_checks.hpp"

#include <fmt/ranges.h>

#include "rank/rankings.hpp"
#include "system/error.hpp"
#include "system/files.hpp"
#include "user_kernel/kernel_file.hpp"

namespace fftune::tool {
namespace {

/// Empty if the run's file cannot be read where it was.
std::optional<KernelFile> file_as_it_is_now(const Run& run, const Catalog& catalog) {
  std::optional<KernelFile> file;
  if (!run.origin || catalog.own() == nullptr) return file;
  const fs::path path = (catalog.own()->path().parent_path() / run.origin->file).lexically_normal();
  std::error_code unreachable;
  if (is_regular_file(path, unreachable)) failure_of(ExitCode::bad_input, [&] { file = read_kernel_file(path); });
  return file;
}

void check_sources(const std::vector<Ranked>& winners, const Catalog& catalog, const EmitOptions& options,
                   const Listener& listener) {
  std::set<std::string> hashes;
  std::set<std::string> own_files;
  for (const Ranked& winner : winners) {
    const Run& run = *winner.run;
    if (run.origin) own_files.insert(printable(run.origin->file));
    if (!hashes.insert(run.kernel->source_hash).second) continue;
    const std::optional<KernelFile> file = file_as_it_is_now(run, catalog);
    if (!file && options.check)
      listener.warn("the kernel's source was not compared; name its file, as in --kernel FILE.json");
    if (!file || declared_kernel(*file).source_hash == run.kernel->source_hash) continue;
    const std::string line = fmt::format("the times of {} are of an older source or data; run fftune sweep --kernel {}",
                                         in_quotes(run.kernel->name), printable(file->origin.file));
    if (options.check || options.strict) throw answer_is_no("{}", line);
    listener.warn(line);
  }
  std::set<std::string> other_files;
  for (const Run& run : kernel_runs(catalog, options.ranking)) {
    if (run.origin && !hashes.contains(run.kernel->source_hash) && !own_files.contains(printable(run.origin->file)))
      other_files.insert(printable(run.origin->file));
  }
  if (other_files.empty()) return;
  listener.warn(
      fmt::format("{} was also swept with {}; this takes the latest results, and --kernel FILE.json a file's own",
                  in_quotes(*options.ranking.kernel), fmt::join(other_files, ", ")));
}

}  // namespace

void check_kernel_winners(const std::vector<Ranked>& winners, const Catalog& catalog, const EmitOptions& options,
                          const Listener& listener) {
  std::vector<std::string> untimed;
  for (const Ranked& winner : winners) {
    if (winner.basis != Basis::measured) untimed.push_back(describe(winner.problem));
  }
  if (!untimed.empty()) {
    const std::string line = fmt::format("nothing was timed for {}, so the choice is only an estimate; sweep on a GPU",
                                         first_few(untimed, "and {} more"));
    if (options.strict) throw answer_is_no("{}", line);
    listener.warn(line);
  }
  // A file that was named has only its own results.
  if (!options.ranking.kernel_version) check_sources(winners, catalog, options, listener);
}

}  // namespace fftune::tool
