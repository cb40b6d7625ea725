// The split plans of a cluster or a convolution.
#pragma once

#include <fftune/plan/plan.hpp>

#include "backends/library.hpp"

namespace fftune::tool::native {

class SplitSpace final : public Space {
 public:
  explicit SplitSpace(Scope scope);

  std::vector<Candidate> opening() const override;
  std::vector<Candidate> neighbours(const Candidate& candidate, Goal goal) const override;

 private:
  Scope scope_;
  std::vector<plan::Plan> plans_;  ///< the most promising first
};

}  // namespace fftune::tool::native
