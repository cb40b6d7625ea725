// Transforms of 131072 points, each by one cluster of blocks, in a single pass over memory.
#include <fftune/fft.hpp>

#include "example.hpp"

using namespace fftune;

constexpr unsigned kSize = 131072;

using FFT = decltype(Size<kSize>() + Direction<fft_direction::forward>() + SM<EXAMPLE_SM>() + Cluster());

__global__ void __launch_bounds__(FFT::max_threads_per_block)
    transform(const FFT::value_type* __restrict__ input, FFT::value_type* __restrict__ output) {
  extern __shared__ __align__(16) unsigned char scratch[];
  const size_t first = size_t{blockIdx.x / FFT::blocks_per_fft} * kSize;

  FFT::value_type values[FFT::storage_size];
  FFT::load(values, input + first);
  FFT().execute(values, scratch);
  FFT::store(values, output + first);
}

int main() {
  example::require_gpu(900);
  constexpr unsigned kTransforms = 3;
  // Checking every bin by the definition would take minutes. This step meets every block and slot.
  constexpr unsigned kStep = 509;
  const example::Signal signal = example::random_signal(kTransforms * kSize);
  const example::DeviceArray input(signal);
  const example::DeviceArray output(signal);
  example::check(
      launch_clusters<FFT>(transform, kTransforms, nullptr, input.as<FFT::value_type>(), output.as<FFT::value_type>()));

  const example::Signal spectra = output.read();
  example::Signal sampled;
  for (size_t first = 0; first < spectra.size(); first += kSize) {
    for (size_t bin = 0; bin < kSize; bin += kStep) sampled.push_back(spectra[first + bin]);
  }
  std::printf("clusters of %u blocks, with %u bytes each\n", FFT::blocks_per_fft, FFT::shared_memory_size);
  return example::verdict(sampled, example::dft(signal, kSize, kSize, kStep));
}
