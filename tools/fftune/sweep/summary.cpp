#include "sweep/summary.hpp"

#include <algorithm>
#include <set>

namespace fftune::tool {

ProblemSummary summarise(const Outcome& outcome) {
  ProblemSummary summary{.problem = outcome.problem, .new_results = outcome.added};
  summary.winner = outcome.winner;
  summary.coverage = outcome.coverage;
  const auto untuned = std::ranges::find(outcome.ranking, outcome.untuned, point_of<Ranked>);
  if (untuned != outcome.ranking.end() && untuned->basis == Basis::measured) summary.untuned = *untuned;

  std::set<std::pair<CandidateKey, Workload>> mended;
  for (const Measurement& row : outcome.measurements) {
    if (row.time_ns && !is_disturbed(row)) mended.emplace(candidate_key(row), row.workload);
  }
  std::set<CandidateKey> candidates;
  std::set<CandidateKey> failed;
  for (const Measurement& measurement : outcome.measurements) {
    candidates.insert(candidate_key(measurement));
    if (is_failure(measurement.status)) failed.insert(candidate_key(measurement));
    if (is_disturbed(measurement) && !mended.contains({candidate_key(measurement), measurement.workload}))
      ++summary.disturbed;
    if (summary.winner && candidate_key(*summary.winner) == candidate_key(measurement)) {
      summary.error = std::max(summary.error, measurement.error);
    }
  }
  summary.candidates = candidates.size();
  summary.failed = failed.size();
  return summary;
}

}  // namespace fftune::tool
