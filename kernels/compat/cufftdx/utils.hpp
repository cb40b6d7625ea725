// cuFFTDx's helpers. Most query its database or its LTO code when the program runs, and are not offered.
#pragma once

#include "../cufftdx.hpp"

namespace cufftdx {

namespace utils {

enum class algorithm { ct, bluestein };
enum class execution_type { thread, block };

struct backend_impl_traits {
  unsigned size;
  fft_type type;
  fft_direction direction;
  unsigned sm;
  unsigned elements_per_thread;
  unsigned min_elements_per_thread;
};

template <class... Arguments>
FFTUNE_HOST_DEVICE backend_impl_traits frontend_to_backend(const Arguments&... /*unused*/) {
  static_assert(
      sizeof...(Arguments) + 1 == 0,
      "fftune: cuFFTDx's LTO database is not offered, and no size needs it; remove the call of frontend_to_backend");
  return {};
}

}  // namespace utils

namespace experimental::utils {

using cufftdx::utils::backend_impl_traits, cufftdx::utils::frontend_to_backend;  // NOLINT(misc-unused-using-decls)

/// For a block of this many FFTs, from the `shared_memory_size` of a description with DynamicBatching.
FFTUNE_CONSTEXPR unsigned get_shared_memory_size_for_dynamic_batching(unsigned row_bytes, unsigned ffts_per_block,
                                                                      unsigned implicit_type_batching) {
  return implicit_type_batching == 0 ? 0
                                     : row_bytes * fftune_impl::plan::ceil_div(ffts_per_block, implicit_type_batching);
}

template <class FFT>
FFTUNE_CONSTEXPR unsigned get_shared_memory_size_for_dynamic_batching(unsigned ffts_per_block) {
  constexpr unsigned kRows = FFT::ffts_per_block / FFT::implicit_type_batching;
  return get_shared_memory_size_for_dynamic_batching(FFT::shared_memory_size / kRows, ffts_per_block,
                                                     FFT::implicit_type_batching);
}

}  // namespace experimental::utils
}  // namespace cufftdx
