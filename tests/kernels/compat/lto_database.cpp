// A program that makes cuFFTDx's LTO database. With the macro for that, it must get one error.
#include <cufftdx.hpp>

int main() {
#if defined(CUFFTDX_ENABLE_CUFFT_DEPENDENCY)
  auto [header, code, block, bytes] = cufftdx::utils::get_database_and_ltoir(64, cufftdx::fft_direction::forward);
#endif
}
