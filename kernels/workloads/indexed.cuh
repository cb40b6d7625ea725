// What the kernels of convolutions and clusters share. Only the native back end has their interface.
#pragma once

namespace workloads {

/// The row that this thread works on. A cluster has one.
template <class FFT>
__device__ __forceinline__ unsigned long long indexed_row() {
  constexpr unsigned kRows = FFT::ffts_per_block / FFT::implicit_type_batching;
  return static_cast<unsigned long long>(blockIdx.x / FFT::blocks_per_fft) * kRows + (kRows > 1 ? threadIdx.y : 0);
}

/// Whether a slot holds one of `length` elements, where slot 0 holds `first`. Known when compiling but for one slot.
template <class FFT>
__device__ __forceinline__ bool is_within(unsigned first, unsigned slot, unsigned length) {
  return (slot + 1) * FFT::stride <= length || first + slot * FFT::stride < length;
}

template <class FFT>
__device__ __forceinline__ void load_indexed(const typename FFT::input_type* __restrict__ input,
                                             typename FFT::value_type* thread_data) {
  const unsigned first = FFT::input_index(0);
  input += indexed_row<FFT>() * FFT::input_length + first;
  auto* slots = reinterpret_cast<typename FFT::input_type*>(thread_data);
#pragma unroll
  for (unsigned i = 0; i < FFT::input_ept; ++i) {
    if (is_within<FFT>(first, i, FFT::input_length)) slots[i] = input[i * FFT::stride];
  }
}

template <class FFT>
__device__ __forceinline__ void store_indexed(const typename FFT::value_type* thread_data,
                                              typename FFT::output_type* __restrict__ output) {
  const unsigned first = FFT::output_index(0);
  output += indexed_row<FFT>() * FFT::output_length + first;
  const auto* slots = reinterpret_cast<const typename FFT::output_type*>(thread_data);
#pragma unroll
  for (unsigned i = 0; i < FFT::output_ept; ++i) {
    if (is_within<FFT>(first, i, FFT::output_length)) output[i * FFT::stride] = slots[i];
  }
}

}  // namespace workloads
