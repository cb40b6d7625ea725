#include "bench/contenders.hpp"

#include <algorithm>

#include "model/refusal.hpp"
#include "rank/selection.hpp"

namespace fftune::tool {
namespace {

/// One timing each cannot tell close rivals apart.
constexpr size_t kRivalsPerWorkload = 3;

plan::Optional<unsigned> only_value(const std::vector<unsigned>& listed) {
  return listed.empty() ? plan::Optional<unsigned>() : listed.front();
}

/// Fastest first. A failure in another workload does not count.
std::vector<Candidate> timed_in(std::vector<Measurement> measurements, Backend backend, Workload workload) {
  std::erase_if(measurements, [&](const Measurement& measurement) { return measurement.workload != workload; });
  std::vector<Candidate> found;
  for (const Ranked& ranked : rank(measurements, {.backend = backend, .workloads = {workload}, .tie = 0})) {
    if (ranked.basis == Basis::measured) found.push_back(ranked.candidate);
  }
  return found;
}

void add_fastest(CandidateList& list, const std::vector<Candidate>& timed) {
  for (size_t i = 0; i < std::min(timed.size(), kRivalsPerWorkload); ++i) list.add(timed[i]);
}

Candidate selected_candidate(const Scope& scope, const Catalog& catalog, const RankOptions& ranking) {
  plan::Config config{scope.problem, only_value(scope.elements_per_thread), only_value(scope.ffts_per_block)};
  if (scope.cap) config.cap = *scope.cap;
  const plan::Selection selection = select(config, records_for(scope.problem, catalog, ranking)).selection;
  if (selection.refusal) throw answer_is_no("{}: {}", describe(scope.problem), describe(*selection.refusal, config));
  return {native_implementation(scope.problem, selection.plan),
          config.ffts_per_block.value_or(selection.suggested_ffts_per_block)};
}

}  // namespace

Scope native_scope(Scope scope, const Catalog& catalog, const RankOptions& ranking,
                   const std::vector<Workload>& workloads) {
  std::vector<Measurement> tuned = catalog.read(family_of(scope.problem));
  std::erase_if(tuned, [&](const Measurement& measurement) {
    return measurement.problem != scope.problem || !admits(scope, measurement.candidate) ||
           !fits_cap(scope, measurement.candidate);
  });
  CandidateList list;
  list.add(selected_candidate(scope, catalog, ranking));
  for (const Workload workload : workloads) {
    const std::vector<Candidate> timed = timed_in(tuned, Backend::native, workload);
    add_fastest(list, timed);
    if (!timed.empty()) continue;
    // Another problem's record may serve this one, as the forward transform's serves the inverse.
    RankOptions alone = ranking;
    alone.workloads = {workload};
    alone.tie = 0;
    list.add(selected_candidate(scope, catalog, alone));
  }
  scope.effort = Effort::incumbents;
  scope.incumbents = list.all();
  return scope;
}

Scope cufftdx_scope(Scope scope, const Library& library, const Catalog& catalog, const Gpu& gpu,
                    const std::vector<Workload>& workloads) {
  scope.cap.reset();
  scope.effort = Effort::quick;
  scope.incumbents = {library.space(scope)->opening().front()};

  std::vector<Measurement> tuned = catalog.read(family_of(scope.problem));
  std::erase_if(tuned, [&](const Measurement& measurement) {
    return measurement.problem != scope.problem || measurement.run->gpu != gpu ||
           measurement.run->revision != library.revision() || !admits(scope, measurement.candidate);
  });
  // A sweep narrower than the quick search would not show cuFFTDx at its best.
  bool covers_search = true;
  for (const Workload workload : workloads) {
    const std::vector<Candidate> timed = timed_in(tuned, Backend::cufftdx, workload);
    for (const Candidate& candidate : library.space(scope)->opening()) {
      covers_search = covers_search && std::ranges::count(timed, candidate) > 0;
    }
    if (!timed.empty()) scope.incumbents.push_back(timed.front());
  }
  if (covers_search) scope.effort = Effort::incumbents;
  return scope;
}

std::vector<Candidate> entrants_in(const Outcome& outcome, Workload workload) {
  const std::vector<Candidate> timed =
      timed_in(outcome.measurements, outcome.measurements.at(0).run->backend, workload);
  CandidateList list;
  if (std::ranges::count(timed, outcome.untuned) > 0) list.add(*outcome.untuned);
  add_fastest(list, timed);
  return list.all();
}

}  // namespace fftune::tool
