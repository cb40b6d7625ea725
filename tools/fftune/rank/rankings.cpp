#include "rank/rankings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace fftune::tool {
namespace {

/// The runs of this file say which further headers the compiler read for it. Gives the version that those make now.
KernelVersion with_headers(const KernelVersion& file, const std::vector<Run>& runs) {
  KernelVersion version{file.source_hash, file.origin};
  for (const Run& run : runs) {
    const HeaderHashes& headers = run.origin ? run.origin->headers : file.origin.headers;
    if (file.folders.empty() || headers.empty() || version_hash(file.source_hash, headers) != run.kernel->source_hash)
      continue;
    version.source_hash = version_hash(file.source_hash, as_they_are_now(headers, file.folders));
    if (version.source_hash == run.kernel->source_hash) break;
  }
  return version;
}

}  // namespace

RankOptions for_catalog(RankOptions options, const Catalog& catalog) {
  options.gpus = catalog.chosen_gpus();
  const std::vector<Run> runs = kernel_runs(catalog, options);
  if (options.kernel_version) {
    options.kernel_version = with_headers(*options.kernel_version, runs);
  } else if (!runs.empty() && runs.front().origin && runs.front().origin->has_variants()) {
    options.kernel_version = {runs.front().kernel->source_hash, *runs.front().origin};
  }
  return options;
}

std::vector<Run> kernel_runs(const Source& source, const RankOptions& options) {
  std::vector<Run> runs = options.kernel ? source.runs() : std::vector<Run>();
  std::erase_if(runs, [&](const Run& run) {
    return !run.kernel || run.kernel->name != options.kernel || run.backend != options.backend;
  });
  std::ranges::sort(runs, std::greater());
  return runs;
}

std::optional<std::string> describe_other_version(const Source& source, const RankOptions& options) {
  const std::vector<Run> runs = kernel_runs(source, options);
  const auto version =
      options.kernel_version ? std::optional(with_headers(*options.kernel_version, runs)) : std::nullopt;
  const auto is_its_own = [&](const Run& run) { return run.kernel->source_hash == version->source_hash; };
  if (runs.empty() || !version || std::ranges::any_of(runs, is_its_own)) return std::nullopt;
  return fmt::format("the times of {} are of another file, or of an older source or data; run fftune sweep --kernel {}",
                     in_quotes(*options.kernel), printable(version->origin.file));
}

Rankings rank_problems(const Source& source, const RankOptions& options) {
  Rankings rankings;
  for (const SizeGroup& size_group : source.size_groups()) {
    std::map<Problem, std::vector<Measurement>> by_problem;
    for (Measurement& measurement : source.read(size_group))
      by_problem[measurement.problem].push_back(std::move(measurement));
    for (const auto& [problem, own] : by_problem) {
      if (std::vector<Ranked> ranking = rank(own, options); !ranking.empty()) rankings[problem] = std::move(ranking);
    }
  }
  return rankings;
}

std::vector<Ranked> rank_problem(std::vector<Measurement> measurements, const Problem& problem,
                                 const RankOptions& options) {
  std::erase_if(measurements, [&](const Measurement& measurement) { return measurement.problem != problem; });
  return rank(measurements, options);
}

std::vector<std::string> ranked_configs(const Catalog& catalog, const RankOptions& options) {
  std::vector<std::string> configs;
  if (catalog.own() == nullptr) return configs;
  for (const auto& [problem, ranking] : rank_problems(*catalog.own(), options)) configs.push_back(describe(problem));
  return configs;
}

}  // namespace fftune::tool
