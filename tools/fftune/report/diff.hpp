#pragma once

#include <string>

#include "diff/diff.hpp"
#include "model/json.hpp"

namespace fftune::tool {

std::string diff_text(const Diff& diff, const DiffLimits& limits);
Json diff_json(const Diff& diff);

}  // namespace fftune::tool
