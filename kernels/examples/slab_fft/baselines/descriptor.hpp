// The distributed array of a cufftXt or cuFFTMp plan.
#pragma once

#include <cufftXt.h>

#include "../support.hpp"

namespace slab {

/// In natural order, for a transform in place.
inline Owned<cudaLibXtDesc> new_descriptor(cufftHandle plan) {
  cudaLibXtDesc* descriptor = nullptr;
  check(cufftXtMalloc(plan, &descriptor, CUFFT_XT_FORMAT_INPLACE));
  return {descriptor, cufftXtFree};
}

}  // namespace slab
