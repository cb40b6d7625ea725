// One error for each macro that asks for a part of cuFFTDx which the drop-in lacks.
#pragma once

#if defined(CUFFTDX_ENABLE_CUFFT_DEPENDENCY)
#error \
    "fftune: cuFFTDx's LTO database is not offered, and no size needs it; remove CUFFTDX_ENABLE_CUFFT_DEPENDENCY, the call of get_database_and_ltoir and the header that it generates"
#elif defined(CUFFTDX_ENABLE_RUNTIME_DATABASE)
#error \
    "fftune: cuFFTDx's database queries are not offered; remove CUFFTDX_ENABLE_RUNTIME_DATABASE, and read FFT::block_dim and FFT::shared_memory_size from the compiled module"
#endif

// Some compilers go on after #error, and would bury it under errors about these.
#if defined(CUFFTDX_ENABLE_CUFFT_DEPENDENCY) && !defined(__CUDACC_RTC__)
#include "../../include/fftune/fft.hpp"
#include "expected_headers.hpp"

namespace cufftdx::utils {
std::tuple<std::string, std::vector<std::vector<char>>, fftune::dim3, unsigned> get_database_and_ltoir(...);
bool check_cufft_device_api_version();
}  // namespace cufftdx::utils
#endif
