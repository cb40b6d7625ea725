// The template `Tuned` of a tuned header, which gives each SM and size all that its launch needs.
#pragma once

#include "backends/inheritance.hpp"
#include "backends/tuned_kernel.hpp"

namespace fftune::tool {

/// For each size, what `variant_for` chooses among.
using SweptBySize = std::map<unsigned, std::vector<SweptVariant>>;

/// It follows the namespaces of the `kernels`, which are the winners of the SMs that were swept.
std::string format_lookup(const std::vector<TunedKernel>& kernels, const SweptBySize& swept, const Library& library);

}  // namespace fftune::tool
