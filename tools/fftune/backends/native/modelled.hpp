// The candidates of a scope, each with what the model says of it.
#pragma once

#include <fftune/plan/cost.hpp>
#include <functional>
#include <vector>

#include "backends/candidate_list.hpp"
#include "backends/library.hpp"

namespace fftune::tool::native {

struct Modelled {
  plan::Plan plan;
  Candidate candidate;
  plan::Cycles cycles;
  double score;

  unsigned elements_per_thread() const { return candidate.implementation.elements_per_thread; }

  unsigned step() const;
};

using Wanted = std::function<bool(const Modelled&)>;

/// The plan with the planner's FFTs per block, as near as the scope allows. Empty if it allows none.
std::optional<Candidate> usual_candidate(const Scope& scope, const plan::Plan& plan);

/// Of those plans that have one.
CandidateList usual_candidates(const Scope& scope, const std::vector<plan::Plan>& plans);

class ModelledCandidates {
 public:
  /// Holds each exchange of the `staged` plans, in each block that is worth a try and that the scope admits.
  ModelledCandidates(const Scope& scope, const std::vector<plan::Plan>& staged);

  /// By score.
  const std::vector<Modelled>& all() const { return all_; }

  /// Null if none is wanted.
  const Modelled* best(Goal goal, const Wanted& wanted) const;

  /// The best `most` that are wanted, of which no two are `alike`.
  std::vector<const Modelled*> best_unlike(Goal goal, size_t most, const Wanted& wanted,
                                           bool (*alike)(const Modelled&, const Modelled&)) const;

 private:
  void add(const Scope& scope, const plan::Plan& plan);

  std::vector<Modelled> all_;
};

}  // namespace fftune::tool::native
