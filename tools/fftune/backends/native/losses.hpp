// Why an implementation was not selected, and what a description must say to get it.
#pragma once

#include "backends/explanation.hpp"
#include "backends/native/selection.hpp"

namespace fftune::tool::native {

/// `rival` has its plan, its place if a record lists it, and the FFTs per block that it is shown with.
Loss loss_of(const plan::Config& config, const plan::Records& records, const plan::Selection& selected,
             const plan::Selection& rival);

/// What selection may spend on the config, in words.
std::string describe_budget(const plan::Config& config, const plan::Terms& terms);

}  // namespace fftune::tool::native
