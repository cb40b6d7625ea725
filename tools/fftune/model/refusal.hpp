#pragma once

#include <fftune/plan/support.hpp>
#include <string>

namespace fftune::tool {

/// One line: the cause, and the values that are valid.
std::string describe(const plan::Refusal& refusal, const plan::Config& config);

}  // namespace fftune::tool
