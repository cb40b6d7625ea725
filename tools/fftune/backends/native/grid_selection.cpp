#include "backends/native/grid_selection.hpp"

#include "backends/native/selection.hpp"
#include "model/description.hpp"
#include "system/error.hpp"

namespace fftune::tool::native {

GridRecords::GridRecords(const Catalog& catalog, const RankOptions& options)
    : records_of_([&catalog, options,
                   made = std::map<SizeGroup, RecordSet>()](const Problem& problem) mutable -> const RecordSet& {
        const SizeGroup group = size_group_of(problem);
        if (!made.contains(group))
          made[group] = make_records(catalog.read(group), options, catalog.shipped_beneath(group));
        return made.at(group);
      }),
      catalog_(&catalog),
      options_(options) {}

GridRecords::GridRecords(std::shared_ptr<const RecordSet> records)
    : records_of_([records = std::move(records)](const Problem&) -> const RecordSet& { return *records; }) {}

std::span<const Entry> GridRecords::entries(const Problem& problem) const {
  const auto& records = records_of(problem).records;
  const auto own = records.find(record_key(problem));
  return own == records.end() ? std::span<const Entry>() : own->second;
}

SelectedGrid GridRecords::selected(plan::grid::Request request, std::span<const Entry> record) const {
  const plan::Config& config = request.config;
  std::vector<plan::Entry> own;
  std::ranges::transform(record, std::back_inserter(own), library_entry);
  request.record = {config.problem.sm, plan::RecordKind::own, false, own.data(), static_cast<unsigned>(own.size())};
  request.terms = records_of(config.problem).terms;
  const auto select_tile = [&](const plan::Config& tile) {
    return native::select(tile, records_of(tile.problem)).selection;
  };
  const auto [schedule, source, refusal] = plan::grid::select(request, select_tile);
  if (refusal) return {schedule, source, std::nullopt, *refusal};

  // The records' cap is passed only where nothing is within it.
  const plan::Optional<unsigned> cap = config.cap ? config.cap : request.terms.cap;
  return {schedule, source, cap && schedule.most_shared_bytes() <= *cap ? std::optional(*cap) : std::nullopt};
}

/// Most schedules of one trip over lines run at the memory's speed, and with steps the fastest of them may be far
/// behind. The planner's has a tile that was also ranked by its arithmetic.
SelectedGrid GridRecords::select_for_steps(const Problem& problem) const {
  const workload measure = grid_measures(problem).front();
  const SelectedGrid fastest = select({.problem = problem, .tuned_for = measure});
  if (fastest.source != plan::Source::record || plan::rank(problem) > 1) return fastest;
  const SelectedGrid planned = selected({{problem}}, {});
  const bool is_line_in_block = !planned.refusal && planned.schedule.trips() == 1 && !planned.schedule.has_cluster();
  return is_line_in_block && !is_clearly_faster(fastest.schedule, planned.schedule, timed_as(measure)) ? planned
                                                                                                       : fastest;
}

bool GridRecords::is_clearly_faster(const Schedule& first, const Schedule& second, Workload workload) const {
  constexpr double kClearGain = 1.03;
  if (catalog_ == nullptr) return true;
  std::vector<Measurement> rows = catalog_->read(size_group_of(first.problem));
  std::erase_if(rows, [&](const Measurement& row) {
    return row.run->kernel || record_key(row.problem) != record_key(first.problem);
  });
  std::map<Problem, std::map<plan::Id, double>> times;
  for (const Ranked& ranked : rank(rows, options_)) {
    if (ranked.time_ns.contains(workload))
      times[ranked.problem].emplace(ranked.candidate.implementation.id, ranked.time_ns.at(workload));
  }
  return std::ranges::none_of(times, [&](const auto& of_problem) {
    const std::map<plan::Id, double>& of = of_problem.second;
    return of.contains(first.id) && of.contains(second.id) && of.at(second.id) <= kClearGain * of.at(first.id);
  });
}

Ranked GridRecords::figures(const Schedule& schedule) const {
  Ranked ranked{.problem = schedule.problem};
  for (const Entry& entry : entries(schedule.problem)) {
    if (entry.implementation().id == schedule.id) ranked = entry.suggested();
  }
  if (ranked.candidate != candidate_of(schedule)) ranked.resources.reset();
  ranked.candidate = candidate_of(schedule);
  return ranked;
}

SelectedGrid select_untuned(const plan::Config& config) {
  return GridRecords(std::make_shared<const RecordSet>()).select(config);
}

void check_grid(const Scope& scope) {
  plan::Config config{.problem = scope.problem};
  if (scope.cap) config.cap = *scope.cap;
  if (!scope.elements_per_thread.empty()) config.elements_per_thread = scope.elements_per_thread.front();
  if (!scope.ffts_per_block.empty()) config.ffts_per_block = scope.ffts_per_block.front();
  if (const auto refusal = select_untuned(config).refusal) throw answer_is_no("{}", describe(*refusal, config));
}

}  // namespace fftune::tool::native
