// What several commands show of a kernel with variants.
#pragma once

#include "backends/explanation.hpp"
#include "model/json.hpp"
#include "sweep/summary.hpp"

namespace fftune::tool {

/// The keys that a variant adds to those of its candidate.
Json variant_json(const Ranked& ranked);

/// Label and text: the parameters, each FFT, and the launch.
std::vector<std::pair<std::string, std::string>> variant_lines(const Ranked& ranked);

/// The selected variant and the next best.
std::string variant_table(const Explanation& explanation);

std::string variant_summary_text(const SweepSummary& summary);

}  // namespace fftune::tool
