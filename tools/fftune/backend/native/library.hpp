// fftune's own kernels as a back end.
#pragma once

#include "backend/library.hpp"

namespace fftune::tool::native {

std::unique_ptr<Library> open_library();

}  // namespace fftune::tool::native
