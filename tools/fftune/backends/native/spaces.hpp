// The candidates of a problem, from the spaces of all the plan families that serve it.
#pragma once

#include "backends/library.hpp"

namespace fftune::tool::native {

/// Throws if the scope admits no plan.
std::unique_ptr<Space> space_of(const Scope& scope);

}  // namespace fftune::tool::native
