// Which candidates a bench times. A short sweep first compiles and verifies them, and finds cuFFTDx's best.
#pragma once

#include "store/catalog.hpp"
#include "sweep/problem_sweep.hpp"

namespace fftune::tool {

/// Narrows the scope to the candidate that the library would select with the records that `emit` would write, and after
/// it those that were fastest in each workload. What is fixed, and the cap, bind them all.
Scope native_scope(Scope scope, const Catalog& catalog, const RankOptions& ranking,
                   const std::vector<Workload>& workloads);

/// cuFFTDx's default, and its winners in each workload if they were measured on this GPU. Otherwise a quick search.
/// The cap does not bind it.
Scope cufftdx_scope(Scope scope, const Library& library, const Catalog& catalog, const Gpu& gpu,
                    const std::vector<Workload>& workloads);

/// Of the outcome's candidates that work in the workload, the untuned one and the fastest few.
std::vector<Candidate> entrants_in(const Outcome& outcome, Workload workload);

}  // namespace fftune::tool
