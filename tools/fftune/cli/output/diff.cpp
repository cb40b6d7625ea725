
#include <fmt/format.h>

#include <algorithm>

#include "cli/output/output.hpp"
#include "cli/output/table.hpp"
#include "model/description.hpp"

namespace fftune::tool {
namespace {

/// Up to here the closing line is on the same screen.
constexpr size_t kMostRowsWithoutSummary = 20;

std::vector<std::string_view> regression_names(const Change& change) {
  constexpr std::string_view kNames[] = {"disappeared", "more shared memory", "slower", "no time to compare"};
  std::vector<std::string_view> words;
  words.reserve(change.regressions.size());
  for (const Regression regression : change.regressions) words.push_back(kNames[static_cast<size_t>(regression)]);
  return words;
}

std::string transition(const Change& change, unsigned (*figure)(const Ranked&)) {
  const unsigned before = figure(change.before);
  if (!change.after || figure(*change.after) == before) return std::to_string(before);
  return fmt::format("{} -> {}", before, figure(*change.after));
}

/// The parameters that change, as "PAD 0 -> 1", and the FFTs that do.
std::string variant_change(const Change& change) {
  if (!change.before.variant || !change.after || !change.after->variant) return "";
  const Variant& before = *change.before.variant;
  std::vector<std::string> parts;
  for (const auto& [parameter, value] : change.after->variant->parameters) {
    const auto old = std::ranges::find(before.parameters, parameter, &ChosenParameter::name);
    const bool is_same = old == before.parameters.end() || old->value == value;
    parts.push_back(fmt::format("{} {}{}", parameter, is_same ? "" : literal(old->value) + " -> ", literal(value)));
  }
  for (const ChosenFft& fft : change.after->variant->ffts) {
    if (!fft.is_inverse && std::ranges::count(before.ffts, fft) == 0) parts.push_back("another " + fft.name);
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::vector<std::string> change_row(const Change& change) {
  const std::string times = !change.time_ratio
                                ? ""
                                : fmt::format("{} -> {} ({})", format_time(change.before.score),
                                              format_time(change.after->score), format_change(*change.time_ratio));
  return {describe(change.config),
          transition(change, [](const Ranked& r) { return r.candidate.implementation.elements_per_thread; }),
          transition(change, default_block_bytes),
          transition(change, [](const Ranked& r) { return r.candidate.ffts_per_block; }),
          times,
          variant_change(change),
          fmt::to_string(fmt::join(regression_names(change), ", "))};
}

/// How the changes fall on the SMs.
std::string summary_table(const Diff& diff) {
  struct Counts {
    size_t changed = 0;
    size_t smaller = 0;
    std::map<Regression, size_t> regressed;
  };

  std::map<unsigned, Counts> by_sm;
  for (const Change& change : diff.changes) {
    Counts& counts = by_sm[change.config.problem.sm];
    ++counts.changed;
    if (change.after && default_block_bytes(*change.after) < default_block_bytes(change.before)) ++counts.smaller;
    for (const Regression regression : change.regressions) ++counts.regressed[regression];
  }
  std::vector<Cells> rows;
  for (const auto& [sm, compared] : diff.compared_by_sm) {
    Counts& counts = by_sm[sm];
    Cells& row = rows.emplace_back();
    for (const size_t figure :
         {size_t{sm}, compared, counts.changed, counts.smaller, counts.regressed[Regression::shared_memory],
          counts.regressed[Regression::disappeared], counts.regressed[Regression::slowdown]})
      row.push_back(std::to_string(figure));
  }
  return format_table({{"SM"}, {"compared"}, {"changed"}, {"smaller"}, {"larger"}, {"gone"}, {"slowed"}}, rows);
}

/// Its shared memory is that of the description, which fixes no number of FFTs.
Json selection_json(const Ranked& selection) {
  Json json = ranked_json(selection);
  json["suggested_ffts_per_block"] = selection.candidate.ffts_per_block;
  if (!selection.run || !selection.run->kernel)
    json["ffts_per_block"] = plan::implicit_batching(selection.problem.precision);
  json["shared_memory_size"] = default_block_bytes(selection);
  json.erase("fits_cap");
  return json;
}

}  // namespace

std::string diff_text(const Diff& diff, const DiffLimits& limits) {
  std::vector<Cells> rows;
  rows.reserve(diff.changes.size());
  for (const Change& change : diff.changes) rows.push_back(change_row(change));
  const std::string totals =
      fmt::format("{} compared: {} changed, {} regressed; {} added\n", counted(diff.compared, "description"),
                  diff.changes.size(), diff.regressions(), counted(diff.added.size(), "problem"));
  std::string text;
  if (rows.size() + diff.over_cap.size() > kMostRowsWithoutSummary)
    text = fmt::format("{}{}--sizes and --sm narrow the list.\n\n", totals, summary_table(diff));
  if (!rows.empty()) {
    text += format_table({{"description", Align::left},
                          {"EPT"},
                          {"shared bytes"},
                          {"suggested FFTs"},
                          {"ns"},
                          {"variant", Align::left},
                          {"regression", Align::left}},
                         rows);
    const std::shared_ptr<const Run>& run = diff.changes.front().before.run;
    if (!run || !run->kernel)
      text += "r2c and c2r without a record of their own change with the c2c record of the size that they execute.\n";
    text += '\n';
  }
  if (!diff.over_cap.empty()) text += fmt::format("Over the cap of {} bytes:\n", *limits.cap);
  for (const auto& [config, selection] : diff.over_cap) {
    text += fmt::format("  {} takes {}\n", describe(config), default_block_bytes(selection));
  }
  if (diff.without_times > 0 && !limits.memory_only) {
    text += fmt::format(
        "No time was compared for {}: the sides are of different GPUs, workloads or lengths, or one lacks its times.\n"
        "--memory-only compares the rest.\n",
        counted(diff.without_times, "description"));
  }
  return text + totals;
}

Json diff_json(const Diff& diff) {
  Json json{{"compared", diff.compared},
            {"regressions", diff.regressions()},
            {"without_times", diff.without_times},
            {"changes", Json::array()},
            {"added", Json::array()},
            {"over_cap", Json::array()}};
  for (const Change& change : diff.changes) {
    json["changes"].push_back({{"config", describe(change.config)},
                               {"problem", problem_json(change.config.problem)},
                               {"old", selection_json(change.before)},
                               {"new", change.after ? selection_json(*change.after) : Json()},
                               {"time_ratio", or_null(change.time_ratio)},
                               {"regressions", regression_names(change)}});
  }
  for (const Problem& problem : diff.added) json["added"].push_back(problem_json(problem));
  for (const auto& [config, selection] : diff.over_cap) {
    json["over_cap"].push_back({{"config", describe(config)}, {"shared_memory_size", default_block_bytes(selection)}});
  }
  return json;
}

}  // namespace fftune::tool
