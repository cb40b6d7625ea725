// fftune's own kernels as a back end.
#pragma once

#include "backends/backend.hpp"

namespace fftune::tool::native {

const Backend& backend();

// Its parts, each in a file of its own.

std::unique_ptr<Library> open_library();

void explain(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options);

Draft draft_records(const Catalog& catalog, const EmitOptions& options, const Listener& listener);

}  // namespace fftune::tool::native
