// The contenders of one problem, which are timed together.
#pragma once

#include "bench/comparison.hpp"
#include "sweep/problem_sweep.hpp"

namespace fftune::tool {

struct HeatResults {
  std::vector<Comparison> comparisons;  ///< one for each workload
  std::optional<std::string> vkfft_version;
};

class Heat {
 public:
  Heat(const Problem& problem, const std::vector<Workload>& workloads);

  // The outcomes are of a sweep of the same workloads, whose untuned candidate is the back end's selection.
  void enter_native(const Outcome& outcome) { enter(outcome, &Comparison::native, &Comparison::native_best); }

  void enter_cufftdx(const Outcome& outcome) {
    enter(outcome, &Comparison::cufftdx_default, &Comparison::cufftdx_best);
  }

  HeatResults run(Workers& workers);

 private:
  /// Where one launch's figures go.
  struct Entrant {
    size_t comparison;
    std::vector<Role> roles;
  };

  void enter(const Outcome& outcome, Role selected, Role best);
  std::optional<BenchTimings> time(Workers& workers);
  std::optional<Score> fastest_of(std::string_view peer, std::span<const Timing> timings) const;

  BenchRequest request_;
  std::vector<Entrant> entrants_;  ///< one for each launch
  std::vector<Comparison> comparisons_;
};

}  // namespace fftune::tool
