// What the sources that we write and the worker that feeds them must agree on.
#pragma once

#include "model/names.hpp"

namespace fftune::tool {

/// `transpose` turns planes of about this many rows, as a pass over 512³ points does.
constexpr unsigned kPlaneRows = 512;

/// The transform that a workload runs first. Those that run both directions start from the reals, whichever of the two
/// the problem is.
inline Problem leading_problem(const Problem& problem, Workload workload) {
  const bool both_directions = workload == Workload::conv || workload == Workload::resident;
  return both_directions && problem.type == fft_type::c2r ? plan::inverse_of(problem) : problem;
}

}  // namespace fftune::tool
