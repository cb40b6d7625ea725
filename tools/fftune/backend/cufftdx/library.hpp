// An installed cuFFTDx as a back end. Operators and macros reach its entries, so the install is never changed.
#pragma once

#include "backend/library.hpp"
#include "cufftdx/install.hpp"

namespace fftune::tool::cufftdx {

/// Throws if the install has no headers, or ones too old for the workloads.
std::unique_ptr<Library> open_library(Install install);

}  // namespace fftune::tool::cufftdx
