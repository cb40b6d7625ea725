#include "bench/contenders.hpp"

#include <algorithm>

#include "model/refusal.hpp"
#include "rank/selection.hpp"

namespace fftune::tool {
namespace {

constexpr size_t kRivalsPerWorkload = 3;

plan::Optional<unsigned> only_value(const std::vector<unsigned>& listed) {
  return listed.empty() ? plan::Optional<unsigned>() : listed.front();
}

std::vector<Candidate> fastest(std::span<const Measurement> measurements, Workload workload, size_t most) {
  std::vector<Candidate> found;
  for (const Ranked& ranked : rank(measurements, {.backend = Backend::cufftdx, .workloads = {workload}, .tie = 0})) {
    if (ranked.basis == Basis::measured && found.size() < most) found.push_back(ranked.candidate);
  }
  return found;
}

}  // namespace

Scope native_scope(Scope scope, const Catalog& catalog, const RankOptions& ranking) {
  plan::Config config{scope.problem, only_value(scope.elements_per_thread), only_value(scope.ffts_per_block)};
  if (scope.cap) config.cap = *scope.cap;
  const plan::Selection selection = select(config, records_for(scope.problem, catalog, ranking)).selection;
  if (selection.refusal) throw answer_is_no("{}: {}", describe(scope.problem), describe(*selection.refusal, config));
  scope.effort = Effort::incumbents;
  scope.incumbents = {{native_implementation(scope.problem, selection.plan),
                       config.ffts_per_block.value_or(selection.suggested_ffts_per_block)}};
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
    const std::vector<Candidate> timed = fastest(tuned, workload, tuned.size());
    for (const Candidate& candidate : library.space(scope)->opening()) {
      covers_search = covers_search && std::ranges::count(timed, candidate) > 0;
    }
    if (!timed.empty()) scope.incumbents.push_back(timed.front());
  }
  if (covers_search) scope.effort = Effort::incumbents;
  return scope;
}

std::vector<Candidate> fastest_in(const Outcome& outcome, Workload workload) {
  return fastest(outcome.measurements, workload, kRivalsPerWorkload);
}

}  // namespace fftune::tool
