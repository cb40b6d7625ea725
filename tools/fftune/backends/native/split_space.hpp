// The candidates of a cluster or a convolution: split plans, beside whatever else the problem has.
#pragma once

#include <fftune/plan/plan.hpp>

#include "backends/library.hpp"

namespace fftune::tool::native {

class SplitSpace final : public Space {
 public:
  /// It opens with `planned`, the planner's choices. `others` has the plans that are not split, and is null for a
  /// cluster.
  SplitSpace(Scope scope, const std::vector<plan::Plan>& planned, std::unique_ptr<Space> others);

  std::vector<Candidate> opening() const override;
  std::vector<Candidate> neighbours(const Candidate& candidate, Goal goal) const override;
  std::optional<Candidate> with_best_number(const Implementation& implementation) const override;

 private:
  Scope scope_;
  std::vector<plan::Plan> planned_;
  std::unique_ptr<Space> others_;
  std::vector<plan::Plan> plans_;  ///< all that are split, the most promising first
};

}  // namespace fftune::tool::native
