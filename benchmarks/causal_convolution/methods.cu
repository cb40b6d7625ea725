// Three methods for the causal convolution of real rows of LENGTH points, a power of two. ROWS_PER_FILTER neighbouring
// rows share a filter, whose scaled spectrum is given. Each kernel serves both libraries, on SM 900 or later.
extern __shared__ __align__(16) unsigned char scratch[];

/// One of fftune's convolutions.
template <class Conv>
struct Fused : Conv {
  static __device__ unsigned thread() { return Conv::input_index(0); }

  static __device__ unsigned transform() {
    return blockIdx.x / Conv::blocks_per_fft * Conv::ffts_per_block + threadIdx.y;
  }
};

/// The same interface, from a transform and its inverse.
template <class FFT, class IFFT>
struct Separate : FFT {
  static __device__ unsigned thread() { return threadIdx.x; }

  static __device__ unsigned transform() { return blockIdx.x * FFT::ffts_per_block + threadIdx.y; }

  __device__ void forward(typename FFT::value_type* values, void* shared) const { FFT().execute(values, shared); }

  __device__ void inverse(typename FFT::value_type* values, void* shared) const { IFFT().execute(values, shared); }
};

/// The second launch bound that leaves a thread `spare` registers beside its values. Zero stands for no such bound.
template <class Conv>
constexpr unsigned blocks_per_sm(unsigned spare) {
  const unsigned blocks = 65536 / (Conv::max_threads_per_block * (Conv::storage_size / 2 * 4 + spare));
  return spare == 0 ? 0 : blocks > 1 ? blocks : 1;
}

/// Asks L2 for this transform's filter, and for the input of one that starts later.
template <class Conv, unsigned Reals, unsigned Bins>
__device__ void prefetch(const float* rows, const typename Conv::value_type* spectrum) {
  constexpr unsigned kRealsAhead = 1 << 20;
  const auto fetch = [](const void* start, unsigned bytes) {
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(__cvta_generic_to_global(start)), "r"(bytes));
  };
  if (Conv::thread() != 0) return;
  fetch(spectrum, Bins * sizeof(*spectrum));
  if (Conv::transform() * Reals + kRealsAhead < ROWS * LENGTH) fetch(rows + kRealsAhead, Reals * sizeof(float));
}

template <class Conv, unsigned Slots, unsigned Bins>
__device__ void convolve(typename Conv::value_type* values, const typename Conv::value_type* spectrum) {
  Conv().forward(values, scratch);
  spectrum += Conv::thread();
#pragma unroll
  for (unsigned i = 0; i < Slots; ++i) {
    if ((i + 1) * Conv::stride <= Bins || Conv::thread() + i * Conv::stride < Bins)
      values[i] *= spectrum[i * Conv::stride];
  }
  Conv().inverse(values, scratch);
}

/// Two rows, padded to twice their length, are the real and the imaginary part of one transform.
template <class Conv, unsigned SpareRegisters, bool Prefetch>
__global__ void __launch_bounds__(Conv::max_threads_per_block, blocks_per_sm<Conv>(SpareRegisters))
    two_rows(const float* __restrict__ in, const typename Conv::value_type* __restrict__ spectra,
             float* __restrict__ out) {
  constexpr unsigned kSlots = LENGTH / Conv::stride;
  const unsigned row = 2 * Conv::transform();
  spectra += row / ROWS_PER_FILTER * 2 * LENGTH;
  if constexpr (Prefetch) prefetch<Conv, 2 * LENGTH, 2 * LENGTH>(in + row * LENGTH, spectra);
  in += row * LENGTH + Conv::thread();
  out += row * LENGTH + Conv::thread();

  typename Conv::value_type values[Conv::storage_size] = {};
#pragma unroll
  for (unsigned i = 0; i < kSlots; ++i) values[i] = {in[i * Conv::stride], in[LENGTH + i * Conv::stride]};
  convolve<Conv, 2 * kSlots, 2 * LENGTH>(values, spectra);
#pragma unroll
  for (unsigned i = 0; i < kSlots; ++i) {
    out[i * Conv::stride] = values[i].x;
    out[LENGTH + i * Conv::stride] = values[i].y;
  }
}

/// One row, padded to twice its length, goes through a folded r2c and c2r. A spectrum is padded to FOLDED_BINS.
template <class Conv, unsigned SpareRegisters, bool Prefetch>
__global__ void __launch_bounds__(Conv::max_threads_per_block, blocks_per_sm<Conv>(SpareRegisters))
    folded(const float* __restrict__ in, const typename Conv::value_type* __restrict__ spectra,
           float* __restrict__ out) {
  using Pair = typename Conv::value_type;
  constexpr unsigned kSlots = LENGTH / 2 / Conv::stride;
  const unsigned row = Conv::transform();
  spectra += row / ROWS_PER_FILTER * FOLDED_BINS;
  if constexpr (Prefetch) prefetch<Conv, LENGTH, FOLDED_BINS>(in + row * LENGTH, spectra);
  const Pair* const from = reinterpret_cast<const Pair*>(in + row * LENGTH) + Conv::thread();
  Pair* const to = reinterpret_cast<Pair*>(out + row * LENGTH) + Conv::thread();

  Pair values[Conv::storage_size] = {};
#pragma unroll
  for (unsigned i = 0; i < kSlots; ++i) values[i] = from[i * Conv::stride];
  convolve<Conv, Conv::output_ept, LENGTH + 1>(values, spectra);
#pragma unroll
  for (unsigned i = 0; i < kSlots; ++i) to[i * Conv::stride] = values[i];
}

/// A right-angle convolution needs no padding. With point n of the row and of the filter turned by n / LENGTH of a
/// right angle, what wraps around arrives times i, so the real part is the causal result.
template <class Conv, unsigned SpareRegisters, bool Prefetch>
__global__ void __launch_bounds__(Conv::max_threads_per_block, blocks_per_sm<Conv>(SpareRegisters))
    right_angle(const float* __restrict__ in, const typename Conv::value_type* __restrict__ spectra,
                float* __restrict__ out) {
  using Value = typename Conv::value_type;
  constexpr unsigned kSlots = LENGTH / Conv::stride;
  const unsigned row = Conv::transform();
  spectra += row / ROWS_PER_FILTER * LENGTH;
  if constexpr (Prefetch) prefetch<Conv, LENGTH, LENGTH>(in + row * LENGTH, spectra);
  in += row * LENGTH + Conv::thread();
  out += row * LENGTH + Conv::thread();

  // A point's turn is its thread's times its slot's, which is a constant.
  const auto turn = [](unsigned n) { return Value{cospif(n * (0.5F / LENGTH)), sinpif(n * (0.5F / LENGTH))}; };
  const Value own = turn(Conv::thread());
  Value values[Conv::storage_size];
#pragma unroll
  for (unsigned i = 0; i < kSlots; ++i) {
    values[i] = turn(i * Conv::stride) * in[i * Conv::stride];
    values[i] *= own;
  }
  convolve<Conv, kSlots, LENGTH>(values, spectra);
#pragma unroll
  for (unsigned i = 0; i < kSlots; ++i) {
    const Value slot = turn(i * Conv::stride);
    values[i] *= Value{own.x, -own.y};
    out[i * Conv::stride] = values[i].x * slot.x + values[i].y * slot.y;
  }
}
