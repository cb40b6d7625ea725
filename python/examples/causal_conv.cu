// y[b, c, t] = sum over s <= t of k[c, s] * u[b, c, t - s], and its gradients, for real rows.
// causal_conv.py describes FFT: a convolution whose input and output have the rows' length, and whose size is at least
// twice that, so that nothing wraps around. The kernels are templates, so that only the one asked for is compiled.
//
// A transform takes two rows of one channel as the real and the imaginary part. A real filter keeps them apart.
using Value = FFT::value_type;
using Values = Value[FFT::storage_size];

constexpr unsigned kLength = FFT::input_length;
constexpr unsigned kSlots = FFT::elements_per_thread;
constexpr unsigned kSpectrumLength = kSlots * FFT::stride;
constexpr float kScale = 1.0F / fftune::size_of<FFT>::value;  // the transforms are not normalised

extern __shared__ __align__(16) unsigned char scratch[];

__device__ inline unsigned transform() {
  return blockIdx.x / FFT::blocks_per_fft;
}

/// The rows of one transform, in a tensor of [batch, channels, length]. Neighbouring transforms share a filter.
struct Pair {
  __device__ Pair(unsigned transform, unsigned batch, unsigned channels)
      : index(transform % ((batch + 1) / 2)),
        channel(transform / ((batch + 1) / 2)),
        first((2ULL * index * channels + channel) * kLength),
        second(first + 1ULL * channels * kLength),
        has_second(2 * index + 1 < batch) {}

  unsigned index;
  unsigned channel;
  size_t first;
  size_t second;
  bool has_second;  ///< not in the last pair of an odd batch
};

/// Whether one of this thread's first `input_ept` slots lies in the row. Only the last can be past its end.
__device__ inline bool in_row(unsigned slot) {
  return (slot + 1) * FFT::stride <= kLength || FFT::input_index(slot) < kLength;
}

__device__ inline void load_spectrum(Values& values, const float* real, const float* imaginary, bool has_imaginary) {
#pragma unroll
  for (unsigned i = 0; i < FFT::input_ept; ++i) {
    const unsigned t = FFT::input_index(i);
    if (in_row(i)) values[i] = {real[t], has_imaginary ? imaginary[t] : 0.0F};
  }
  FFT().forward(values, scratch);
}

__device__ inline void store_inverse(Values& values, float* real, float* imaginary, bool has_imaginary) {
  FFT().inverse(values, scratch);
#pragma unroll
  for (unsigned i = 0; i < FFT::output_ept; ++i) {
    const unsigned t = FFT::output_index(i);
    if (in_row(i)) real[t] = values[i].x;
    if (in_row(i) && has_imaginary) imaginary[t] = values[i].y;
  }
}

/// Asks L2 for values that will soon be read, on the SMs that take such a request. It must be aligned to 16 bytes.
template <class T>
__device__ inline void prefetch(const T* start, unsigned count) {
#if __CUDA_ARCH__ >= 900
  const size_t address = __cvta_generic_to_global(start) / 16 * 16;
  const unsigned bytes = count * sizeof(T) / 16 * 16;
  if (bytes > 0) asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(address), "r"(bytes));
#endif
}

/// An SM holds too few long transforms for one's arithmetic to cover another's loads, so each fetches for a later one.
__device__ inline void prefetch_later_rows(const float* in, unsigned batch, unsigned channels) {
  constexpr unsigned kRealsAhead = 1 << 20;
  const unsigned later = transform() + kRealsAhead / fftune::size_of<FFT>::value;
  if (later >= gridDim.x / FFT::blocks_per_fft) return;
  const Pair pair(later, batch, channels);
  prefetch(in + pair.first, kLength);
  if (pair.has_second) prefetch(in + pair.second, kLength);
}

/// One transform for each channel. The bins stay in the order that `forward` leaves. Their conjugates turn the
/// convolution into its transpose.
template <class FFT>
__global__ void __launch_bounds__(FFT::max_threads_per_block)
    transform_filters(const float* filters, Value* spectra, bool transposed) {
  Values values;
  load_spectrum(values, filters + size_t{transform()} * kLength, nullptr, false);
  spectra += size_t{transform()} * kSpectrumLength + FFT::input_index(0);
#pragma unroll
  for (unsigned i = 0; i < kSlots; ++i) {
    spectra[i * FFT::stride] = {values[i].x * kScale, values[i].y * (transposed ? -kScale : kScale)};
  }
}

template <class FFT>
__global__ void __launch_bounds__(FFT::max_threads_per_block, FFT::suggested_blocks_per_sm)
    convolve(const float* in, const Value* __restrict__ spectra, float* out, unsigned batch, unsigned channels) {
  const Pair pair(transform(), batch, channels);
  spectra += size_t{pair.channel} * kSpectrumLength + FFT::input_index(0);
  if (FFT::blocks_per_fft == 1 && threadIdx.x == 0) {  // a cluster gains nothing from this
    prefetch(spectra, kSpectrumLength);
    prefetch_later_rows(in, batch, channels);
  }
  Values values;
  load_spectrum(values, in + pair.first, in + pair.second, pair.has_second);
#pragma unroll
  for (unsigned i = 0; i < kSlots; ++i) values[i] *= spectra[i * FFT::stride];
  store_inverse(values, out + pair.first, out + pair.second, pair.has_second);
}

/// Writes [pairs, channels, length]: each pair's share of the filter's gradient. The real part of the complex
/// correlation is the sum of the two rows' own.
template <class FFT>
__global__ void __launch_bounds__(FFT::max_threads_per_block, FFT::suggested_blocks_per_sm)
    correlate(const float* gradient, const float* signal, float* shares, unsigned batch, unsigned channels) {
  const Pair pair(transform(), batch, channels);
  Values values;
  Values others;
  load_spectrum(values, gradient + pair.first, gradient + pair.second, pair.has_second);
  load_spectrum(others, signal + pair.first, signal + pair.second, pair.has_second);
#pragma unroll
  for (unsigned i = 0; i < kSlots; ++i) values[i] *= Value{others[i].x * kScale, -others[i].y * kScale};
  store_inverse(values, shares + (size_t{pair.index} * channels + pair.channel) * kLength, nullptr, false);
}
