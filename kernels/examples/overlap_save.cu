// Filters a long signal by overlap-save. Each block convolves one segment cyclically, and keeps the outputs that did
// not wrap around.
#include <fftune/fft.hpp>

#include "example.hpp"

using namespace fftune;

constexpr unsigned kSegment = 2048;
constexpr unsigned kTaps = 257;
constexpr unsigned kKept = kSegment - (kTaps - 1);

// The filter is turned back by kTaps − 1 places, so that the outputs to keep come first and the rest is never computed.
using Conv = decltype(Size<kSegment>() + Convolution() + OutputLength<kKept>() + SM<EXAMPLE_SM>() + Block());
using Value = Conv::value_type;
static_assert(Conv::elements_per_thread * Conv::stride == kSegment);

/// `spectrum` is in natural order, so bin() finds each slot's gain.
__global__ void __launch_bounds__(Conv::max_threads_per_block) reorder(const Value* spectrum, Value* by_slot) {
  for (unsigned i = 0; i < Conv::elements_per_thread; ++i) {
    by_slot[Conv::input_index(i)] = spectrum[Conv::bin(i)] * (1.0F / kSegment);
  }
}

__global__ void __launch_bounds__(Conv::max_threads_per_block)
    filter(const Value* __restrict__ input, const Value* __restrict__ gains, Value* __restrict__ output,
           size_t length) {
  extern __shared__ __align__(16) unsigned char scratch[];
  const size_t first = size_t{blockIdx.x} * kKept;

  Value values[Conv::storage_size];
  Conv::load(values, [&](auto at) {
    // Before the signal's start this wraps to a huge number.
    const size_t n = first + at - (kTaps - 1);
    return n < length ? input[n] : Value{0, 0};
  });
  Conv().forward(values, scratch);
  for (unsigned i = 0; i < Conv::elements_per_thread; ++i) values[i] *= gains[Conv::input_index(i)];
  Conv().inverse(values, scratch);
  Conv::store(values, [&](auto at, Value value) {
    if (first + at < length) output[first + at] = value;
  });
}

int main() {
  example::require_gpu();
  constexpr size_t kLength = 100003;
  const example::Signal signal = example::random_signal(kLength);
  const example::Signal taps = example::random_signal(kTaps);
  example::Signal turned(kSegment);
  for (unsigned tap = 0; tap < kTaps; ++tap) turned[(tap + kKept) % kSegment] = taps[tap];

  const example::DeviceArray spectrum(example::dft(turned, kSegment, kSegment));
  const example::DeviceArray gains(turned);
  const example::DeviceArray input(signal);
  const example::DeviceArray output(signal);
  reorder<<<1, Conv::block_dim>>>(spectrum.as<Value>(), gains.as<Value>());
  example::check(launch_clusters<Conv>(filter, (kLength + kKept - 1) / kKept, nullptr, input.as<Value>(),
                                       gains.as<Value>(), output.as<Value>(), kLength));

  example::Signal expected;
  for (size_t t = 0; t < kLength; ++t) {
    std::complex<double> sum;
    for (size_t tap = 0; tap < kTaps && tap <= t; ++tap)
      sum += std::complex<double>(taps[tap]) * std::complex<double>(signal[t - tap]);
    expected.emplace_back(sum);
  }
  return example::verdict(output.read(), expected);
}
