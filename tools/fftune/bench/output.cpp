#include "bench/output.hpp"

#include "report/table.hpp"
#include "sweep/summary.hpp"

namespace fftune::tool {
namespace {

using Cells = std::vector<std::string>;

struct RatioLabel {
  std::string key;
  std::string heading;
};

RatioLabel label_of(Rival rival) {
  const std::array<RatioLabel, kRivals.size()> labels{{{"share_of_copy", "of copy"},
                                                       {"over_cufft", "over cuFFT"},
                                                       {"over_vkfft", "over VkFFT"},
                                                       {"over_cufftdx_default", "over Dx default"},
                                                       {"over_cufftdx_best", "over Dx best"},
                                                       {"over_best_peer", "over best peer"}}};
  return labels[static_cast<size_t>(rival)];
}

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

std::string spread_cell(const Standing& standing, Rival rival) {
  const auto found = standing.speedups.find(rival);
  if (found == standing.speedups.end()) return "";
  return fmt::format("{:.3f} ({:.3f})", found->second.geometric_mean, found->second.least);
}

/// The peers' own figures stand only in the selection's row.
Cells kernel_cells(const Comparison& row, Role native) {
  const bool is_selection = native == &Comparison::native;
  const auto once = [&](const std::string& cell) { return is_selection ? cell : ""; };
  const auto over = [&](Rival rival) { return figure_cell("{:.2f}", speedup(row, native, rival)); };
  const std::optional<Score>& score = row.*native;
  return {once(describe(row.problem)),
          is_selection ? std::string(name(row.workload)) : "  fastest",
          score ? time_cell(score) : "failed",
          shape_cell(score),
          figure_cell("{:.1e}", score ? score->error : std::nullopt),
          figure_cell("{:.3f}", speedup(row, native, Rival::copy)),
          once(time_cell(row.cufft)),
          once(time_cell(row.vkfft)),
          once(time_cell(row.cufftdx_default)),
          over(Rival::cufftdx_default),
          once(time_cell(row.cufftdx_best)),
          once(shape_cell(row.cufftdx_best)),
          over(Rival::best_peer)};
}

std::string comparisons_table(const std::vector<Comparison>& comparisons) {
  std::vector<Cells> rows;
  for (const Comparison& row : comparisons) {
    rows.push_back(kernel_cells(row, &Comparison::native));
    if (row.native_best && (!row.native || row.native_best->candidate != row.native->candidate)) {
      rows.push_back(kernel_cells(row, &Comparison::native_best));
    }
  }
  return format_table({{"problem", Align::left},
                       {"workload", Align::left},
                       {"native"},
                       {"shape"},
                       {"error"},
                       {"of copy"},
                       {"cuFFT"},
                       {"VkFFT"},
                       {"Dx default"},
                       {"speed-up"},
                       {"Dx best"},
                       {"shape"},
                       {"over best peer"}},
                      rows);
}

Cells standing_cells(Cells cells, const Standing& standing) {
  for (const Rival rival : kRivals) cells.push_back(spread_cell(standing, rival));
  cells.push_back(figure_cell("{:.1e}", standing.largest_error));
  return cells;
}

std::string groups_table(const std::vector<Group>& groups) {
  std::vector<Cells> rows;
  for (const Group& row : groups) {
    const std::string words = describe(row.kind);
    rows.push_back(standing_cells(
        {words.substr(words.find(',') + 1), std::string(name(row.workload)), fmt::to_string(row.sizes)}, row.native));
    rows.push_back(standing_cells({"", "  fastest", ""}, row.native_best));
  }
  std::vector<Column> columns{{"kind", Align::left}, {"workload", Align::left}, {"sizes"}};
  for (const Rival rival : kRivals) columns.push_back({label_of(rival).heading});
  columns.push_back({"largest error"});
  return format_table(columns, rows);
}

Json score_json(const std::optional<Score>& score) {
  if (!score) return nullptr;
  Json json = score->candidate ? candidate_json(*score->candidate) : Json::object();
  if (score->candidate) json["shared_bytes_per_fft"] = score->candidate->implementation.shared_bytes_per_fft;
  json["time_ns"] = score->time_ns;
  json["error"] = or_null(score->error);
  return json;
}

Json ratios_json(const Comparison& comparison, Role native) {
  Json json;
  for (const Rival rival : kRivals) json[label_of(rival).key] = or_null(speedup(comparison, native, rival));
  return json;
}

Json standing_json(const Standing& standing) {
  Json json{{"largest_error", or_null(standing.largest_error)}};
  for (const Rival rival : kRivals) json[label_of(rival).key] = nullptr;
  for (const auto& [rival, spread] : standing.speedups) {
    json[label_of(rival).key] = {{"geometric_mean", spread.geometric_mean}, {"least", spread.least}};
  }
  return json;
}

Json comparison_json(const Comparison& comparison) {
  Json json{{"problem", problem_json(comparison.problem)},
            {"workload", name(comparison.workload)},
            {"copy_ns", or_null(comparison.copy_ns)},
            {"native", score_json(comparison.native)},
            {"native_best", score_json(comparison.native_best)},
            {"cufft", score_json(comparison.cufft)},
            {"vkfft", score_json(comparison.vkfft)},
            {"cufftdx_default", score_json(comparison.cufftdx_default)},
            {"cufftdx_best", score_json(comparison.cufftdx_best)}};
  json.update(ratios_json(comparison, &Comparison::native));
  json["with_native_best"] = ratios_json(comparison, &Comparison::native_best);
  return json;
}

Json group_json(const Group& sizes) {
  Json kind = problem_json(sizes.kind);
  kind.erase("size");
  Json json{{"kind", kind}, {"workload", name(sizes.workload)}, {"sizes", sizes.sizes}};
  json.update(standing_json(sizes.native));
  json["with_native_best"] = standing_json(sizes.native_best);
  return json;
}

}  // namespace

std::string bench_text(const BenchResults& results) {
  const Device& device = *results.machine.device;
  return fmt::format(
      "{}, {}{}{}. A copy moves {:.0f} GB/s.\n"
      "Times are ns per FFT. A shape is EPT/FFTs per block/shared bytes.\n"
      "A row is the selected native kernel; \"fastest\" below it is the fastest one in that workload.\n\n{}\n"
      "Geometric means over the sizes, and the least in brackets:\n{}",
      describe(device.gpu), results.machine.compiler.version,
      results.cufftdx ? fmt::format(", cuFFTDx (Dx) {}", *results.cufftdx) : "",
      results.vkfft ? ", VkFFT " + *results.vkfft : "", device.copy_bandwidth, comparisons_table(results.comparisons),
      groups_table(group(results.comparisons)));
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
          {"vkfft", or_null(results.vkfft)},
          {"smem_cap", or_null(results.cap)},
          {"comparisons", comparisons},
          {"groups", groups}};
}

}  // namespace fftune::tool
