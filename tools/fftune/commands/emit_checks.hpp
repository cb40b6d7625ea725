// Whether the winners that `emit --kernel` is about to write are the ones that the user means.
#pragma once

#include "backends/draft.hpp"

namespace fftune::tool {

/// Warns of winners that were never timed, that are not known to be of today's source and library, or that may be of
/// another file. Throws in place of the first two with `strict`, and of the second with `check`.
void check_kernel_winners(const std::vector<Ranked>& winners, const Catalog& catalog, const EmitOptions& options,
                          const Listener& listener);

}  // namespace fftune::tool
