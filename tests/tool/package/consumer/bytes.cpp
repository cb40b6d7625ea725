// Prints the id and the shared memory that the database selects for 8192 points.
#include <cstdio>
#include <fftune/fft.hpp>

int main() {
  using namespace fftune;
  using FFT = decltype(Size<8192>() + Direction<fft_direction::forward>() + SM<900>() + Block());
  std::printf("%llu %u", static_cast<unsigned long long>(FFT::implementation_id), FFT::shared_memory_size);
}
