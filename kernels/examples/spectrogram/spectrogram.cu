// A log-mel spectrogram in one kernel: overlapping frames, a window, a real FFT, and a bank of triangular filters.
//
//   fftune sweep --kernel spectrogram.json --emit out
//
// Whoever includes this file supplies BANDS. FFT is a folded r2c transform of 1024 points in the natural layout, from
// either back end. It works with any elements per thread and FFTs per block.

constexpr unsigned kBins = 513;

/// The bin, with its fraction, at which filter `edge` starts. Filter b rises to edge b + 1 and ends at edge b + 2.
__device__ inline float mel_edge(unsigned edge, float sample_rate) {
  const float nyquist = sample_rate / 2;
  const float hertz = 700 * (powf(1 + nyquist / 700, static_cast<float>(edge) / (BANDS + 1)) - 1);
  return hertz / nyquist * (kBins - 1);
}

__device__ inline float band_energy(const float* power, const float* edges, unsigned band) {
  const float low = edges[band];
  const float high = edges[band + 2];
  const float rise = 1 / (edges[band + 1] - low);
  const float fall = 1 / (high - edges[band + 1]);
  float energy = 0;
  for (auto bin = static_cast<unsigned>(ceilf(low)); bin < high && bin < kBins; ++bin) {
    energy += power[bin] * fminf((bin - low) * rise, (high - bin) * fall);
  }
  return energy;
}

/// The FFT's scratch comes first in shared memory, and then a power spectrum for each frame of the block.
template <class FFT>
constexpr unsigned kScratchBytes = (FFT::shared_memory_size + 15) / 16 * 16;
template <class FFT>
constexpr unsigned kSharedBytes = kScratchBytes<FFT> + sizeof(float) * kBins* FFT::ffts_per_block;

/// Frame f starts at sample f·hop, and `hop` is even. Each frame gives BANDS values.
template <class FFT>
__global__ void __launch_bounds__(FFT::max_threads_per_block)
    spectrogram(const float* __restrict__ signal, const float* __restrict__ window, float* __restrict__ log_mel,
                unsigned hop, float sample_rate) {
  static_assert(FFT::output_length == kBins);
  extern __shared__ __align__(16) unsigned char shared[];
  float* power = reinterpret_cast<float*>(shared + kScratchBytes<FFT>) + threadIdx.y * kBins;
  __shared__ float edges[BANDS + 2];
  for (unsigned edge = threadIdx.y * FFT::stride + threadIdx.x; edge < BANDS + 2; edge += FFT::max_threads_per_block) {
    edges[edge] = mel_edge(edge, sample_rate);
  }

  // A folded transform reads the samples in pairs.
  const size_t frame = static_cast<size_t>(blockIdx.x) * FFT::ffts_per_block + threadIdx.y;
  const auto* samples = reinterpret_cast<const float2*>(signal + frame * hop);
  const auto* weights = reinterpret_cast<const float2*>(window);
  typename FFT::value_type values[FFT::storage_size];
#pragma unroll
  for (unsigned i = 0; i < FFT::input_ept; ++i) {
    const unsigned pair = threadIdx.x + i * FFT::stride;
    if (pair >= FFT::input_length) continue;
    values[i].x = samples[pair].x * weights[pair].x;
    values[i].y = samples[pair].y * weights[pair].y;
  }

  FFT().execute(values, reinterpret_cast<typename FFT::value_type*>(shared));

#pragma unroll
  for (unsigned i = 0; i < FFT::output_ept; ++i) {
    const unsigned bin = threadIdx.x + i * FFT::stride;
    if (bin < kBins) power[bin] = values[i].x * values[i].x + values[i].y * values[i].y;
  }
  __syncthreads();
  for (unsigned band = threadIdx.x; band < BANDS; band += FFT::stride) {
    log_mel[frame * BANDS + band] = logf(band_energy(power, edges, band) + 1e-6F);
  }
}
