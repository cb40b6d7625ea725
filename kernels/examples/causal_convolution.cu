// y[t] = Σ h[s]·x[t − s] over s ≤ t, for real rows with one filter for each channel, as long as the row. The rows are
// floats or bf16 in memory, and the arithmetic is in float.
//
// Padding to twice the length keeps the cyclic convolution from wrapping. Two rows of a channel share a transform, as
// its real and its imaginary part.
#include <cuda_bf16.h>

#include <fftune/fft.hpp>

#include "example.hpp"

using namespace fftune;

constexpr unsigned kLength = 4096;
constexpr unsigned kChannels = 3;
constexpr unsigned kBatch = 4;

using Conv = decltype(Size<2 * kLength>() + Convolution() + InputLength<kLength>() + OutputLength<kLength>() +
                      SM<EXAMPLE_SM>() + Block());
using Value = Conv::value_type;

constexpr unsigned kSlots = Conv::elements_per_thread * Conv::stride;

/// One block for each channel. The bins stay in the order of the slots, whatever that is.
__global__ void __launch_bounds__(Conv::max_threads_per_block) transform_filters(const float* filters, Value* spectra) {
  extern __shared__ __align__(16) unsigned char scratch[];
  Value values[Conv::storage_size];
  Conv::load(values, [&](auto at) { return Value{filters[blockIdx.x * kLength + at], 0}; });
  Conv().forward(values, scratch);
  for (unsigned i = 0; i < Conv::elements_per_thread; ++i) {
    spectra[blockIdx.x * kSlots + Conv::input_index(i)] = values[i] * (0.5F / kLength);
  }
}

/// The rows are [channel][batch][time], and each block takes two.
template <class Real>
__global__ void __launch_bounds__(Conv::max_threads_per_block)
    convolve(const Real* __restrict__ input, const Value* __restrict__ spectra, Real* __restrict__ output) {
  extern __shared__ __align__(16) unsigned char scratch[];
  const size_t first = size_t{blockIdx.x} * 2 * kLength;
  const Value* const spectrum = spectra + size_t{blockIdx.x / (kBatch / 2)} * kSlots + Conv::input_index(0);

  Value values[Conv::storage_size];
  Conv::load(values, [&](auto at) {
    return Value{static_cast<float>(input[first + at]), static_cast<float>(input[first + kLength + at])};
  });
  Conv().forward(values, scratch);
  for (unsigned i = 0; i < Conv::elements_per_thread; ++i) values[i] *= spectrum[i * Conv::stride];
  Conv().inverse(values, scratch);
  Conv::store(values, [&](auto at, Value value) {
    output[first + at] = static_cast<Real>(value.x);
    output[first + kLength + at] = static_cast<Real>(value.y);
  });
}

template <class Real>
int check(const std::vector<float>& filters, const Value* spectra, double bound) {
  const std::vector<Real> rows = example::random_reals<Real>(kChannels * kBatch * kLength);
  const example::DeviceArray input(rows);
  const example::DeviceArray output(rows);
  example::check(launch_clusters<Conv>(convolve<Real>, kChannels * kBatch / 2, nullptr, input.template as<Real>(),
                                       spectra, output.template as<Real>()));

  const std::vector<float> x(rows.begin(), rows.end());
  example::Signal expected;
  for (size_t at = 0; at < x.size(); ++at) {
    const float* const filter = &filters[at / (kBatch * kLength) * kLength];
    double sum = 0;
    for (size_t s = 0; s <= at % kLength; ++s) sum += double{filter[s]} * x[at - s];
    expected.emplace_back(sum);
  }
  example::Signal result;
  for (const Real y : output.read()) result.emplace_back(static_cast<float>(y));
  return example::verdict(result, expected, bound);
}

int main() {
  example::require_gpu();
  const std::vector<float> filters = example::random_reals<float>(kChannels * kLength);
  const example::DeviceArray taps(filters);
  const example::DeviceArray spectra(example::Signal(kChannels * kSlots));
  example::check(launch_clusters<Conv>(transform_filters, kChannels, nullptr, taps.as<float>(), spectra.as<Value>()));
  // The output's rounding to bf16 is nearly all of that error.
  return check<float>(filters, spectra.as<Value>(), 1e-6) | check<__nv_bfloat16>(filters, spectra.as<Value>(), 3e-3);
}
