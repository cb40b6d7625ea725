// A kernel whose grid, block and cluster are given, and do not follow from an FFT.
#pragma once

#include "worker/gpu/kernel.hpp"

namespace fftune::tool::gpu {

class ShapedKernel {
 public:
  /// The function's module must outlive it.
  ShapedKernel(CUfunction function, const LaunchShape& shape);

  void launch(Parameters& parameters) const;

 private:
  CUfunction function_;
  LaunchShape shape_;
};

}  // namespace fftune::tool::gpu
