#pragma once

#include "portability.hpp"

namespace fftune_impl::plan {

/// Rises whenever the code of a kernel changes. Times are compared only within one revision.
constexpr unsigned kKernelRevision = 4;

}  // namespace fftune_impl::plan
