#include "bench/heat.hpp"

#include <algorithm>

#include "bench/contenders.hpp"
#include "system/console.hpp"

namespace fftune::tool {
namespace {

std::optional<Score> as_score(const Timing& timing, std::optional<Candidate> candidate) {
  if (!timing.time_ns) return std::nullopt;
  return Score{*timing.time_ns, timing.error, candidate};
}

void keep_faster(std::optional<Score>& kept, const std::optional<Score>& rival) {
  if (rival && (!kept || rival->time_ns < kept->time_ns)) kept = rival;
}

}  // namespace

Heat::Heat(const Problem& problem, const std::vector<Workload>& workloads) : request_{problem} {
  for (const Workload workload : workloads) comparisons_.push_back({problem, workload});
}

void Heat::enter_native(const Outcome& outcome) {
  for (size_t i = 0; i < comparisons_.size(); ++i) enter(outcome, *outcome.untuned, {i, &Comparison::native});
}

void Heat::enter_cufftdx(const Outcome& outcome) {
  for (size_t i = 0; i < comparisons_.size(); ++i) {
    enter(outcome, *outcome.untuned, {i, &Comparison::cufftdx_default});
    for (const Candidate& candidate : fastest_in(outcome, comparisons_[i].workload)) {
      if (candidate != outcome.untuned) enter(outcome, candidate, {i, &Comparison::cufftdx_best});
    }
  }
}

std::vector<Comparison> Heat::run(Workers& workers) {
  const Reply reply = workers.call(request_);
  if (const auto* fault = std::get_if<Fault>(&reply)) {
    warn(fmt::format("{}: {}", describe(request_.problem), fault->message));
    return comparisons_;
  }
  const auto& timings = std::get<BenchTimings>(reply);
  for (size_t i = 0; i < entrants_.size(); ++i) {
    keep_faster(comparisons_[entrants_[i].comparison].*entrants_[i].role,
                as_score(timings.each.at(i), request_.launches[i].candidate));
  }
  for (Comparison& comparison : comparisons_) {
    keep_faster(comparison.cufftdx_best, comparison.cufftdx_default);
    if (comparison.workload != Workload::resident) comparison.copy_ns = timings.copy_ns;
    if (comparison.workload == Workload::stream && timings.cufft) comparison.cufft = as_score(*timings.cufft, {});
  }
  return comparisons_;
}

void Heat::enter(const Outcome& outcome, const Candidate& candidate, Entrant entrant) {
  // One that failed its first timing could take the others down with it.
  if (std::ranges::count(outcome.ranking, candidate, &Ranked::candidate) == 0) return;
  request_.launches.push_back(outcome.launches.at(candidate)[entrant.comparison]);
  entrants_.push_back(entrant);
}

}  // namespace fftune::tool
