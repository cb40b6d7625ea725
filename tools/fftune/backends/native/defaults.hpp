// What descriptions get before a sweep. A sweep times those, so that it can only improve on them.
#pragma once

#include "backends/scope.hpp"
#include "rank/rank.hpp"
#include "store/catalog.hpp"

namespace fftune::tool::native {

/// What the planner picks for each config in the scope, under the cap first. Throws if it refuses them all.
std::vector<plan::Plan> planner_choices(const Scope& scope);

/// See `Library::selection`.
Candidate selection_in(const Scope& scope, const Catalog& catalog, const RankOptions& ranking);

/// See `Library::current_defaults`.
std::vector<Candidate> recorded_defaults(const Scope& scope, std::span<const Measurement> measurements,
                                         const RankOptions& ranking);

}  // namespace fftune::tool::native
