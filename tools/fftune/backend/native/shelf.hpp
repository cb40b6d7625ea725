// All plans of a scope that share their elements per thread, sorted by the model and by step of shared memory.
#pragma once

#include <fftune/plan/plan.hpp>
#include <functional>
#include <optional>
#include <vector>

#include "backend/scope.hpp"

namespace fftune::tool::native {

/// The plan with the planner's FFTs per block, as near as the scope allows. Empty if it allows none.
std::optional<Candidate> usual_candidate(const Scope& scope, const plan::Plan& plan);

/// Whether they differ at most in exchange and twiddles.
bool same_stages(const plan::Plan& a, const plan::Plan& b);

struct Variant {
  plan::Plan plan;
  Candidate candidate;
  unsigned halvings;
  double ideal_cycles;
  /// With bank conflicts. Counting them is slow, so it waits until the variant could be among the best.
  mutable std::optional<double> cycles;
};

using Wanted = std::function<bool(const Variant&)>;

class Shelf {
 public:
  /// Holds each exchange variant of the `staged` plans that the scope admits.
  Shelf(const Scope& scope, const std::vector<plan::Plan>& staged);

  const std::vector<Variant>& variants() const { return variants_; }

  /// The wanted variant with the fewest cycles, conflicts included. Null if none is wanted.
  const Variant* best(const Wanted& wanted) const;

  /// The best variant of each step of shared memory, from the most memory to the least.
  std::vector<const Variant*> best_of_each_step() const;

  // Alternatives to a plan, with its twiddles and in its step of shared memory.

  /// The best with another transfer, and the best with the same stages and another banking.
  std::vector<plan::Plan> other_exchanges(const plan::Plan& plan) const;
  /// The best few with other radices, or those in another order.
  std::vector<plan::Plan> other_stages(const plan::Plan& plan, size_t most) const;

 private:
  /// Appends the best alternative that is wanted. Returns whether there was one.
  bool add_alternative(const plan::Plan& plan, const std::function<bool(const plan::Plan&)>& wanted,
                       std::vector<plan::Plan>& found) const;

  Problem problem_;
  std::vector<Variant> variants_;  ///< by ideal cycles
};

}  // namespace fftune::tool::native
