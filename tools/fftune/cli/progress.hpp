// Tells how far a sweep has come, on stderr: a bar on a terminal, and plain lines in a log.
#pragma once

#include "pool/workers.hpp"
#include "sweep/summary.hpp"

namespace fftune::tool {

SweepListener show_progress(std::optional<Clock::duration> budget);

}  // namespace fftune::tool
