// A cyclic convolution of 8192 points in one kernel (FFT, multiply, inverse FFT) within 32 KiB of shared memory.
#include <fftune/fft.hpp>

#include "example.hpp"

using namespace fftune;

constexpr unsigned kSize = 8192;

using FFT = decltype(Size<kSize>() + Precision<float>() + Direction<fft_direction::forward>() +
                     ElementsPerThread<32>() + MaxSharedMemory<32768>() + SM<EXAMPLE_SM>() + Block());
// An inverse always has the same block shape and register layout.
using IFFT = replace_t<FFT, Direction<fft_direction::inverse>>;
static_assert(FFT::shared_memory_size <= 32768);

__global__ void __launch_bounds__(FFT::max_threads_per_block)
    convolve(FFT::value_type* data, const FFT::value_type* __restrict__ filter_spectrum) {
  extern __shared__ __align__(16) unsigned char scratch[];
  data += size_t{blockIdx.x} * kSize;

  FFT::value_type values[FFT::storage_size];
  FFT::load(values, data);
  FFT().execute(values, scratch);
  FFT::for_each_bin(values, [&](auto at, auto& value) { value *= filter_spectrum[at]; });
  IFFT().execute(values, scratch);
  // The transforms are not normalised.
  IFFT::store(values, [&](auto at, auto value) { data[at] = value * (1.0F / kSize); });
}

int main() {
  example::require_gpu();
  constexpr unsigned kBlocks = 8;
  constexpr unsigned kTaps = 16;
  const example::Signal signal = example::random_signal(kBlocks * kSize);
  example::Signal filter = example::random_signal(kTaps);
  filter.resize(kSize);

  const example::DeviceArray data(signal);
  const example::DeviceArray spectrum(example::dft(filter, kSize, kSize));
  convolve<<<kBlocks, FFT::block_dim, FFT::shared_memory_size>>>(data.as<FFT::value_type>(),
                                                                 spectrum.as<FFT::value_type>());

  example::Signal expected(signal.size());
  for (size_t i = 0; i < signal.size(); ++i) {
    for (unsigned tap = 0; tap < kTaps; ++tap)
      expected[i] += filter[tap] * signal[i / kSize * kSize + (i - tap) % kSize];
  }
  std::printf("%u bytes of shared memory\n", FFT::shared_memory_size);
  return example::verdict(data.read(), expected);
}
