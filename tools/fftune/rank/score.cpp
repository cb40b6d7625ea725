#include "rank/score.hpp"

#include <algorithm>
#include <cmath>
#include <fftune/plan/cost.hpp>

namespace fftune::tool {

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

double score_of(const std::map<Workload, double>& time_ns) {
  double product = 1;
  for (const auto& [workload, time] : time_ns) product *= time;
  return std::pow(product, 1.0 / static_cast<double>(time_ns.size()));
}

double estimated_score(Backend backend, const Problem& problem, const Candidate& candidate,
                       const Resources& resources) {
  const Implementation& implementation = candidate.implementation;
  const auto plan =
      backend == Backend::native ? plan::decode(problem, implementation.id) : plan::Optional<plan::Plan>();
  if (plan) {
    plan::Work work = plan::plan_work(problem, *plan);
    work.other_bytes += 2.0 * resources.spill_bytes * plan->threads;
    return plan::estimated_cycles(problem, *plan, candidate.ffts_per_block, work, resources.registers).score();
  }
  // Of cuFFTDx's plans only the outside is known: prefer many FFTs on an SM, and few spills.
  const double value_bytes = 2.0 * plan::part_bytes(problem.precision) * implementation.elements_per_thread;
  return (1 + resources.spill_bytes / value_bytes) / std::max(resources.blocks_per_sm * candidate.ffts_per_block, 1U);
}

}  // namespace fftune::tool
