// NVRTC has no standard library. These stand in for the headers that device code commonly includes.
#pragma once

#include <vector>

#include "worker/protocol.hpp"

namespace fftune::tool {

/// Each gives libcu++'s version of a header under the standard name, in the namespace `std`.
std::vector<Header> standard_headers();

}  // namespace fftune::tool
