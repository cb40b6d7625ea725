// The kernels that the build holds for each length.
#pragma once

#include <vector_types.h>

#include <vector>

#include <fftune/plan/problem.hpp>

namespace slab {

/// Takes `PassArguments`.
struct Kernel {
  const void* function;
  dim3 block;
  unsigned shared_bytes;
};

struct PassKernels {
  Kernel transposing;
  Kernel in_place;
};

struct BlockShape {
  unsigned elements_per_thread;
  unsigned ffts_per_block;
  PassKernels forward;
  PassKernels inverse;

  const PassKernels& kernels(fftune::fft_direction direction) const {
    return direction == fftune::fft_direction::forward ? forward : inverse;
  }
};

/// First the shape that the records select, then those of SLAB_FFT_SHAPES that the length allows. Throws if the length
/// is not one of SLAB_FFT_LENGTHS.
std::vector<BlockShape> block_shapes(unsigned length);

}  // namespace slab
