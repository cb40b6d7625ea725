// Uses the description in DESCRIPTION as a kernel would. expect_refusal compiles it with unsupported ones.
#if defined(TOOLKIT_12_0)
#undef __CUDACC_VER_MAJOR__
#undef __CUDACC_VER_MINOR__
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#endif

#include <fftune/fft.hpp>

#if !defined(DESCRIPTION)
#define DESCRIPTION Size<64>() + Base()
#endif

using namespace fftune;
using Forward = Direction<fft_direction::forward>;
using Base = decltype(Forward() + SM<860>() + Block());
using FFT = decltype(DESCRIPTION);

#if defined(__CUDACC__)
__global__
#endif
    void
    kernel(FFT::value_type* data, void* scratch) {
  FFT::value_type values[FFT::storage_size];
  for (unsigned i = 0; i < FFT::elements_per_thread; ++i) values[i] = data[i * FFT::stride];
  FFT().execute(values, scratch);
  data[FFT::shared_memory_size + FFT::max_threads_per_block] = values[0];
}
