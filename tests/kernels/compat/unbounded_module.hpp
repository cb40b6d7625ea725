#pragma once

#include "run_time_module.hpp"

namespace fftune::test {

/// A kernel of unbounded_kernels.cuh with the drop-in's default for the size.
inline RunTimeModule unbounded_module(const std::string& kernel, unsigned size, unsigned sm) {
  const std::string source = R"(
#include <cufftdx.hpp>
#include <compat/unbounded_kernels.cuh>
using namespace cufftdx;
using FFT = decltype(Size<POINTS>() + Direction<fft_direction::forward>() + SM<ARCHITECTURE>() + Block());
static_assert(FFT::elements_per_thread == (POINTS % 2 == 0 ? 32 : POINTS % 3 == 0 ? 27 : POINTS % 7 == 0 ? 49 : 25));
__constant__ dim3 block = FFT::block_dim;
__constant__ unsigned shared_bytes = FFT::shared_memory_size;
)";
  return {source,
          "unbounded::" + kernel + "<FFT>",
          sm,
          {"-DPOINTS=" + std::to_string(size), "-DARCHITECTURE=" + std::to_string(sm)}};
}

}  // namespace fftune::test
