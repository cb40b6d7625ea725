// The contenders of one problem, which are timed together.
#pragma once

#include "bench/comparison.hpp"
#include "sweep/problem_sweep.hpp"

namespace fftune::tool {

class Heat {
 public:
  Heat(const Problem& problem, const std::vector<Workload>& workloads);

  // The outcomes are of a sweep of the same workloads, whose untuned candidate is the back end's selection.
  void enter_native(const Outcome& outcome);
  void enter_cufftdx(const Outcome& outcome);

  /// One for each workload.
  std::vector<Comparison> run(Workers& workers);

 private:
  /// Where one launch's figures go.
  struct Entrant {
    size_t comparison;
    std::optional<Score> Comparison::*role;
  };

  void enter(const Outcome& outcome, const Candidate& candidate, Entrant entrant);

  BenchRequest request_;
  std::vector<Entrant> entrants_;  ///< one for each launch
  std::vector<Comparison> comparisons_;
};

}  // namespace fftune::tool
