#include "bench/output.hpp"

#include "report/table.hpp"
#include "sweep/summary.hpp"

namespace fftune::tool {
namespace {

std::string figure_cell(fmt::format_string<const double&> format, const std::optional<double>& figure) {
  return figure ? fmt::format(format, *figure) : "";
}

std::string time_cell(const std::optional<Score>& score) {
  return score ? format_time(score->time_ns) : "";
}

/// EPT, FFTs per block and shared bytes.
std::string shape_cell(const std::optional<Score>& score) {
  if (!score) return "";
  const Candidate& candidate = *score->candidate;
  return fmt::format("{}/{}/{}", candidate.implementation.elements_per_thread, candidate.ffts_per_block,
                     candidate.shared_memory_size());
}

std::string spread_cell(const std::optional<Spread>& spread) {
  return spread ? fmt::format("{:.3f} ({:.3f})", spread->geometric_mean, spread->least) : "";
}

std::string comparisons_table(const std::vector<Comparison>& comparisons) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(comparisons.size());
  for (const Comparison& row : comparisons) {
    rows.push_back({describe(row.problem), std::string(name(row.workload)),
                    row.native ? time_cell(row.native) : "failed", shape_cell(row.native),
                    figure_cell("{:.1e}", row.native ? row.native->error : std::nullopt),
                    figure_cell("{:.3f}", share_of_copy(row)), time_cell(row.cufft), time_cell(row.cufftdx_default),
                    figure_cell("{:.2f}", speedup(row, row.cufftdx_default)), time_cell(row.cufftdx_best),
                    shape_cell(row.cufftdx_best), figure_cell("{:.2f}", speedup(row, row.cufftdx_best))});
  }
  return format_table({{"problem", Align::left},
                       {"workload", Align::left},
                       {"native"},
                       {"shape"},
                       {"error"},
                       {"of copy"},
                       {"cuFFT"},
                       {"Dx default"},
                       {"speed-up"},
                       {"Dx best"},
                       {"shape"},
                       {"speed-up"}},
                      rows);
}

std::string groups_table(const std::vector<Group>& groups) {
  std::vector<std::vector<std::string>> rows;
  for (const Group& row : groups) {
    const std::string words = describe(row.kind);
    rows.push_back({words.substr(words.find(',') + 1), std::string(name(row.workload)), fmt::to_string(row.sizes),
                    spread_cell(row.share_of_copy), spread_cell(row.over_cufft), spread_cell(row.over_cufftdx_default),
                    spread_cell(row.over_cufftdx_best), figure_cell("{:.1e}", row.largest_error)});
  }
  return format_table({{"kind", Align::left},
                       {"workload", Align::left},
                       {"sizes"},
                       {"of copy"},
                       {"over cuFFT"},
                       {"over Dx default"},
                       {"over Dx best"},
                       {"largest error"}},
                      rows);
}

Json score_json(const std::optional<Score>& score) {
  if (!score) return nullptr;
  Json json = score->candidate ? candidate_json(*score->candidate) : Json::object();
  json["time_ns"] = score->time_ns;
  json["error"] = or_null(score->error);
  return json;
}

Json spread_json(const std::optional<Spread>& spread) {
  if (!spread) return nullptr;
  return {{"geometric_mean", spread->geometric_mean}, {"least", spread->least}};
}

Json comparison_json(const Comparison& comparison) {
  return {{"problem", problem_json(comparison.problem)},
          {"workload", name(comparison.workload)},
          {"copy_ns", or_null(comparison.copy_ns)},
          {"native", score_json(comparison.native)},
          {"cufft", score_json(comparison.cufft)},
          {"cufftdx_default", score_json(comparison.cufftdx_default)},
          {"cufftdx_best", score_json(comparison.cufftdx_best)},
          {"share_of_copy", or_null(share_of_copy(comparison))},
          {"over_cufft", or_null(speedup(comparison, comparison.cufft))},
          {"over_cufftdx_default", or_null(speedup(comparison, comparison.cufftdx_default))},
          {"over_cufftdx_best", or_null(speedup(comparison, comparison.cufftdx_best))}};
}

Json group_json(const Group& sizes) {
  Json kind = problem_json(sizes.kind);
  kind.erase("size");
  return {{"kind", kind},
          {"workload", name(sizes.workload)},
          {"sizes", sizes.sizes},
          {"share_of_copy", spread_json(sizes.share_of_copy)},
          {"over_cufft", spread_json(sizes.over_cufft)},
          {"over_cufftdx_default", spread_json(sizes.over_cufftdx_default)},
          {"over_cufftdx_best", spread_json(sizes.over_cufftdx_best)},
          {"largest_error", or_null(sizes.largest_error)}};
}

}  // namespace

std::string bench_text(const BenchResults& results) {
  const Device& device = *results.machine.device;
  return fmt::format(
      "{}, {}{}. A copy moves {:.0f} GB/s.\n"
      "Times are ns per FFT. A shape is EPT/FFTs per block/shared bytes.\n\n{}\n"
      "Geometric means over the sizes, and the least in brackets:\n{}",
      describe(device.gpu), results.machine.compiler.version,
      results.cufftdx ? fmt::format(", cuFFTDx (Dx) {}", *results.cufftdx) : "", device.copy_bandwidth,
      comparisons_table(results.comparisons), groups_table(group(results.comparisons)));
}

Json bench_json(const BenchResults& results) {
  Json comparisons = Json::array();
  for (const Comparison& comparison : results.comparisons) comparisons.push_back(comparison_json(comparison));
  Json groups = Json::array();
  for (const Group& sizes : group(results.comparisons)) groups.push_back(group_json(sizes));
  const Device& device = *results.machine.device;
  return {{"device", device.gpu.name},
          {"driver", device.driver},
          {"compiler", results.machine.compiler.version},
          {"cufftdx", or_null(results.cufftdx)},
          {"comparisons", comparisons},
          {"groups", groups}};
}

}  // namespace fftune::tool
