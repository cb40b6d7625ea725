// Compares buffers on the GPU.
#pragma once

#include "user_kernel/data.hpp"
#include "worker/gpu/buffer.hpp"
#include "worker/gpu/fft_kernel.hpp"

namespace fftune::tool::gpu {

class OutputComparer {
 public:
  /// Compiles a kernel for this type, unless the cache has it.
  OutputComparer(NumberType type, unsigned sm);

  /// The two must have one size.
  OutputComparison compare(const Buffer& actual, const Buffer& expected) const;

 private:
  NumberType type_;
  Modules modules_;
  Kernel kernel_;
  Buffer sums_;
};

}  // namespace fftune::tool::gpu
