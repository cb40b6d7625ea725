#include "commands/emit_checks.hpp"

#include <fmt/ranges.h>

#include "backends/backend.hpp"
#include "rank/rankings.hpp"
#include "system/error.hpp"
#include "system/files.hpp"
#include "user_kernel/program.hpp"

namespace fftune::tool {
namespace {

/// Why the run's times are not known to be of its kernel's file as that is now, if they are not.
std::optional<std::string> doubt_of_source(const Run& run, const Catalog& catalog, const RankOptions& ranking) {
  const bool are_headers_known = std::ranges::any_of(kernel_runs(catalog, ranking), [&](const Run& other) {
    return other.kernel == run.kernel && other.origin && other.origin->lists_headers;
  });
  // A file that was named has only its own results.
  if (ranking.kernel_version && are_headers_known) return std::nullopt;
  const std::string times = fmt::format("the times of {}", in_quotes(run.kernel->name));
  std::optional<KernelFile> file;
  const std::optional<std::string> obstacle = failure_of(ExitCode::bad_input, [&] {
    if (!run.origin || catalog.own() == nullptr) throw bad_input("its file is not known");
    file = read_kernel_file(ranking.kernel_version ? fs::path(ranking.kernel_version->origin.file)
                                                   : catalog.own()->path().parent_path() / run.origin->file);
  });
  if (obstacle)
    return fmt::format("{} cannot be compared with its source ({}); name the file, as in --kernel FILE.json", times,
                       *obstacle);
  const std::string advice = "run fftune sweep --kernel " + printable(file->origin.file);
  file->origin.headers = as_they_are_now(run.origin->headers, file->search_folders());
  if (declared_kernel(*file).source_hash != run.kernel->source_hash)
    return fmt::format("{} are of an older source or data; {}", times, advice);
  if (!are_headers_known && (may_consult_records(*file) || std::ranges::any_of(file->sources, has_computed_include)))
    return fmt::format("{} do not say which headers and records the compiler read; {}", times, advice);
  return std::nullopt;
}

void warn_of_other_files(const std::vector<Ranked>& winners, const Catalog& catalog, const RankOptions& ranking,
                         const Listener& listener) {
  std::set<std::string> other_files;
  for (const Run& run : kernel_runs(catalog, ranking)) {
    const auto is_akin = [&](const Ranked& winner) {
      const Run& own = *winner.run;
      return own.kernel->source_hash == run.kernel->source_hash || (own.origin && own.origin->file == run.origin->file);
    };
    if (run.origin && std::ranges::none_of(winners, is_akin)) other_files.insert(printable(run.origin->file));
  }
  if (other_files.empty()) return;
  listener.warn(
      fmt::format("{} was also swept with {}; this takes the latest results, and --kernel FILE.json a file's own",
                  in_quotes(*ranking.kernel), fmt::join(other_files, ", ")));
}

}  // namespace

void check_kernel_winners(const std::vector<Ranked>& winners, const Catalog& catalog, const EmitOptions& options,
                          const Listener& listener) {
  const auto object = [&](const std::string& line, bool is_fatal) {
    if (is_fatal) throw answer_is_no("{}", line);
    listener.warn(line);
  };
  const unsigned revision = backend_of(options.ranking.backend).open(options.install)->revision();
  std::vector<std::string> untimed;
  std::vector<std::string> outdated;
  for (const Ranked& winner : winners) {
    if (winner.basis != Basis::measured) {
      untimed.push_back(describe(winner.problem));
    } else if (winner.run->revision != revision) {
      outdated.push_back(describe(winner.problem));
    }
  }
  if (!untimed.empty()) {
    object(fmt::format("nothing was timed for {}, so the choice is only an estimate; sweep on a GPU",
                       first_few(untimed, "and {} more")),
           options.strict);
  }
  const bool is_gate = options.strict || options.check;
  if (!outdated.empty()) {
    object(fmt::format("the times of {} are of another revision of the FFTs than {}; sweep again",
                       first_few(outdated, "and {} more"), revision),
           is_gate);
  }
  std::set<std::string> compared;
  for (const Ranked& winner : winners) {
    if (!compared.insert(winner.run->kernel->source_hash).second) continue;
    if (const auto doubt = doubt_of_source(*winner.run, catalog, options.ranking)) object(*doubt, is_gate);
  }
  if (!options.ranking.kernel_version) warn_of_other_files(winners, catalog, options.ranking, listener);
}

}  // namespace fftune::tool
