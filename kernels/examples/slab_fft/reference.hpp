// The whole array on one GPU, transformed by cuFFT: what the others are checked against, and the first baseline.
#pragma once

#include "decomposition.hpp"
#include "support.hpp"

namespace slab {

/// Fills a box on the GPU with its share of the input, a fixed pseudo-random array.
void fill_with_input(float2* box, const View& view);

class Reference {
 public:
  /// It starts as the input.
  explicit Reference(Extent extent);

  const float2* data() const { return values_.get(); }

  const View& view() const { return whole_; }

  void transform(fft_direction direction, float scale = 1);

  /// The relative L2 error of a box on the GPU.
  double error(const float2* box, const View& view) const;

  /// Of one forward transform of the input, in place. It leaves the result.
  double milliseconds();

 private:
  View whole_;
  Owned<float2> values_;
  Owned<cufftHandle> plan_;
};

}  // namespace slab
