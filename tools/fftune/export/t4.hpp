// Results in T4 1.0.0, the format that autotuners share: the Open Autotuning Results Schema.
#pragma once

#include "export/groups.hpp"

namespace fftune::tool {

/// One entry for each run, problem, candidate and workload, with all of its repeats. T4 has no word for a result that
/// was only compiled, so those are left out with a warning. Returns how many results went in.
size_t write_t4(const Source& source, const Sink& write);

}  // namespace fftune::tool
