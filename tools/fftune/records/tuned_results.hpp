// A tuned header ends with its winners as lines of a dump, where no compiler reads them and no formatter changes them.
#pragma once

#include <filesystem>

#include "rank/rank.hpp"

namespace fftune::tool {

std::string format_tuned_results(const std::vector<Ranked>& winners);

/// Of all tuned headers in the folder. Throws bad input if one has lost them, or they are damaged.
std::vector<Measurement> read_tuned_results(const std::filesystem::path& folder);

}  // namespace fftune::tool
