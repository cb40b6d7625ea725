// A complex transform that cufftXt spreads over a list of devices in one process. A device may be listed twice.
#pragma once

#include "../decomposition.hpp"
#include "descriptor.hpp"

namespace slab {

class XtFft {
 public:
  /// It is one-dimensional if x and y are 1.
  XtFft(Extent extent, std::vector<int> devices);

  /// These take the whole array on the host, in natural order.
  void upload(const float2* values);
  void download(float2* values) const;

  /// Any number of these may follow each other. Each waits for its result.
  void transform(fft_direction direction);

  /// A transform leaves its output shuffled, and a 1D plan refuses such input with CUFFT_INVALID_TYPE. This copies it
  /// into a fresh descriptor, in natural order.
  void unshuffle();

  /// A transform with no such care.
  cufftResult execute(fft_direction direction);

 private:
  void wait() const;

  std::vector<int> devices_;
  Owned<cufftHandle> plan_;
  Owned<cudaLibXtDesc> data_;
};

}  // namespace slab
