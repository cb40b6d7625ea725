// Overlaps the problems of a sweep, so that the cores compile for later ones while the GPU times an earlier one.
#pragma once

#include <span>

#include "sweep/problem_sweep.hpp"

namespace fftune::tool {

/// Hands on each problem's outcome as it finishes. Each has an equal share of the budget, and what it leaves goes to
/// the next. Those that have not started when the whole is spent are left out, with a warning.
void sweep_problems(const SweepContext& context, std::span<const Scope> scopes, std::optional<Clock::duration> budget,
                    const std::function<void(Outcome)>& finished);

/// With a context for each GPU. The problems are dealt to them in turn, so a resumed sweep gives each to the same one.
void sweep_problems(std::span<const SweepContext> contexts, std::span<const Scope> scopes,
                    std::optional<Clock::duration> budget, const std::function<void(Outcome)>& finished);

}  // namespace fftune::tool
