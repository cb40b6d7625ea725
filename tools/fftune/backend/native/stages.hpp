// The first half of enumerating native plans: algorithm, length, threads and radices.
#pragma once

#include <fftune/plan/plan.hpp>
#include <map>
#include <vector>

#include "model/problem.hpp"

namespace fftune::tool::native {

/// By elements per thread, as `ElementsPerThread` takes it.
using PlansByElements = std::map<unsigned, std::vector<plan::Plan>>;

/// For each number of elements per thread, the `most` valid plans that the model likes best, best first. They all
/// exchange whole values in one round, whether or not that fits the SM.
PlansByElements staged_plans(const Problem& problem, size_t most);

}  // namespace fftune::tool::native
