// Transforms and convolutions that place their values by load, store, for_each_bin and bin, so that one text serves
// blocks and clusters, on the emulator and on a GPU. The includer supplies the library and CUDA's built-in names.
#pragma once

namespace indexed_kernel {

template <class FFT>
__device__ __forceinline__ unsigned row() {
  using Group = typename FFT::working_group;
  return blockIdx.x / FFT::blocks_per_fft * Group::implicit_bpb() + Group::batchid();
}

/// Slots past the length get NaNs, which must not matter.
template <class FFT>
__device__ __forceinline__ void load(const typename FFT::input_type* input, typename FFT::value_type* values) {
  memset(static_cast<void*>(values), 0xFF, FFT::storage_size * sizeof *values);
  FFT::load(values, input + row<FFT>() * FFT::input_length);
}

template <class FFT>
__device__ __forceinline__ void store(const typename FFT::value_type* values, typename FFT::output_type* output) {
  FFT::store(values, [&](unsigned at, typename FFT::output_type value) {
    output[row<FFT>() * FFT::output_length + at] = value;
  });
}

template <class FFT>
__device__ __forceinline__ void transform(const typename FFT::input_type* input, typename FFT::output_type* output,
                                          void* scratch, typename FFT::workspace_type workspace) {
  typename FFT::value_type values[FFT::storage_size];
  load<FFT>(input, values);
  FFT().execute(values, scratch, workspace);
  store<FFT>(values, output);
}

/// The forward transform, stored in natural order.
template <class Conv>
__device__ __forceinline__ void to_bins(const typename Conv::value_type* input, typename Conv::value_type* bins,
                                        void* scratch, typename Conv::workspace_type workspace) {
  constexpr unsigned kSize = fftune::size_of_v<Conv>;
  typename Conv::value_type values[Conv::storage_size];
  load<Conv>(input, values);
  Conv().forward(values, scratch, workspace);
  Conv::for_each_bin(values,
                     [&](unsigned at, typename Conv::value_type value) { bins[row<Conv>() * kSize + at] = value; });
}

/// The inverse transform of bins in natural order.
template <class Conv>
__device__ __forceinline__ void from_bins(const typename Conv::value_type* bins, typename Conv::value_type* output,
                                          void* scratch, typename Conv::workspace_type workspace) {
  constexpr unsigned kSize = fftune::size_of_v<Conv>;
  typename Conv::value_type values[Conv::storage_size];
  memset(static_cast<void*>(values), 0xFF, sizeof values);
#pragma unroll
  for (unsigned i = 0; i < Conv::elements_per_thread; ++i) {
    if (Conv::bin(i) < kSize) values[i] = bins[row<Conv>() * kSize + Conv::bin(i)];
  }
  Conv().inverse(values, scratch, workspace);
  store<Conv>(values, output);
}

#if defined(__CUDACC__)
template <class FFT, auto Function>
__global__ void __launch_bounds__(FFT::max_threads_per_block)
    kernel(const typename FFT::input_type* input, typename FFT::output_type* output,
           typename FFT::workspace_type workspace) {
  extern __shared__ __align__(16) unsigned char scratch[];
  Function(input, output, scratch, workspace);
}
#endif

}  // namespace indexed_kernel
