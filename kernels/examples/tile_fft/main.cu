// Launches the tuned kernel with nothing but what its header says, checks the last tile, and times it.
//
//   fftune sweep --kernel tile_fft.json --budget 60s --emit out
//   nvcc -std=c++17 -arch=sm_90 -I../../include -Iout main.cu && ./a.out

#include <tuned_example_tile_fft.hpp>

#include "../example.hpp"
#include "tile_fft.cu"

namespace {

using Tuned = tuned_example_tile_fft::Tuned<EXAMPLE_SM>;
using Value = Tuned::Rows::value_type;

constexpr unsigned kWidth = Tuned::Rows::input_length;
constexpr unsigned kHeight = Tuned::Columns::input_length;

/// Transforms each run of `length` values, and transposes.
example::Signal transposed_dft(const example::Signal& signal, std::size_t length) {
  const example::Signal spectra = example::dft(signal, length, length);
  example::Signal transposed(spectra.size());
  for (std::size_t i = 0; i < spectra.size(); ++i)
    transposed[i % length * (spectra.size() / length) + i / length] = spectra[i];
  return transposed;
}

template <class Launch>
float microseconds_per_launch(Launch launch) {
  constexpr int kLaunches = 20;
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  example::check(cudaEventCreate(&start));
  example::check(cudaEventCreate(&stop));
  for (int i = 0; i < kLaunches; ++i) launch();
  example::check(cudaEventRecord(start));
  for (int i = 0; i < kLaunches; ++i) launch();
  example::check(cudaEventRecord(stop));
  example::check(cudaEventSynchronize(stop));
  float milliseconds = 0;
  example::check(cudaEventElapsedTime(&milliseconds, start, stop));
  return 1000 * milliseconds / kLaunches;
}

}  // namespace

int main() {
  example::require_gpu();
  const example::Signal signal = example::random_signal(std::size_t{Tuned::grid.x} * kWidth * kHeight);
  const example::DeviceArray input(signal);
  const example::DeviceArray output(example::Signal(signal.size()));

  const auto kernel = TUNED_EXAMPLE_TILE_FFT_KERNEL(Tuned);
  example::check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, Tuned::shared_bytes));
  const auto launch = [&] {
    kernel<<<Tuned::grid, Tuned::block, Tuned::shared_bytes>>>(input.as<Value>(), output.as<Value>());
  };
  std::printf("PAD %d: %.1f us a launch\n", Tuned::PAD, microseconds_per_launch(launch));

  const example::Signal result = output.read();
  const example::Signal last(signal.end() - kWidth * kHeight, signal.end());
  return example::verdict({result.end() - kWidth * kHeight, result.end()},
                          transposed_dft(transposed_dft(last, kWidth), kHeight));
}
