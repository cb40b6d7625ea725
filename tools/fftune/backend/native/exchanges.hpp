// The second half of enumerating native plans: how values move between the stages.
#pragma once

#include <fftune/plan/plan.hpp>
#include <vector>

#include "model/problem.hpp"

namespace fftune::tool::native {

/// Equal for two plans of a problem exactly if they compile to the same code.
std::vector<unsigned> code_signature(const Problem& problem, const plan::Plan& plan);

/// The plan with each valid transfer, number of rounds and banking that gives other code.
std::vector<plan::Plan> exchange_variants(const Problem& problem, const plan::Plan& plan);

/// The plan with each other twiddle scheme that gives other code.
std::vector<plan::Plan> twiddle_variants(const Problem& problem, const plan::Plan& plan);

/// How many times the plan halves the shared memory that whole values would take: 0 for those, 1 for parts, 2 for parts
/// in two rounds, and so on. Gaps against bank conflicts do not change it. Plans that need none have the highest.
unsigned halvings(const Problem& problem, const plan::Plan& plan);

}  // namespace fftune::tool::native
