// Compiled once with each database. Both copies instantiate the same templates for the same description.
#include <fftune/fft.hpp>

#include "../../support/transform_kernel.hpp"

using namespace fftune;
using FFT = decltype(Size<64>() + Direction<fft_direction::forward>() + SM<900>() + Block());

template <class F>
__attribute__((noinline)) unsigned threads_of() {
  return F::stride;
}

unsigned THREADS() {
  return threads_of<FFT>();
}

const void* KERNEL() {
  return reinterpret_cast<const void*>(transform_kernel::kernel<FFT, transform_kernel::Form::registers>);
}
