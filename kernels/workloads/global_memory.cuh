// Moves one row between global memory and registers. A row is one FFT, or two in half precision.
//
// The workloads use only the documented interface that both back ends share, so they include neither.
#pragma once

namespace workloads {

/// The row that this thread works on. A batch may hold more than 2^32 values, so offsets are 64-bit.
template <class FFT>
__device__ __forceinline__ unsigned long long row_index() {
  constexpr unsigned kRows = FFT::ffts_per_block / FFT::implicit_type_batching;
  return static_cast<unsigned long long>(blockIdx.x) * kRows + (kRows > 1 ? threadIdx.y : 0);
}

/// Whether this thread's slot holds one of `length` elements. Known when compiling, except in the one ragged slot.
template <class FFT>
__device__ __forceinline__ bool holds_element(unsigned slot, unsigned length) {
  if (slot * FFT::stride >= length) return false;
  return (slot + 1) * FFT::stride <= length || threadIdx.x + slot * FFT::stride < length;
}

template <class FFT>
__device__ __forceinline__ void load(const typename FFT::input_type* __restrict__ input,
                                     typename FFT::value_type* thread_data) {
  const auto* first = input + row_index<FFT>() * FFT::input_length + threadIdx.x;
  auto* slots = reinterpret_cast<typename FFT::input_type*>(thread_data);
#pragma unroll
  for (unsigned i = 0; i < FFT::input_ept; ++i) {
    if (holds_element<FFT>(i, FFT::input_length)) slots[i] = first[i * FFT::stride];
  }
}

template <class FFT>
__device__ __forceinline__ void store(const typename FFT::value_type* thread_data,
                                      typename FFT::output_type* __restrict__ output) {
  auto* first = output + row_index<FFT>() * FFT::output_length + threadIdx.x;
  const auto* slots = reinterpret_cast<const typename FFT::output_type*>(thread_data);
#pragma unroll
  for (unsigned i = 0; i < FFT::output_ept; ++i) {
    if (holds_element<FFT>(i, FFT::output_length)) first[i * FFT::stride] = slots[i];
  }
}

}  // namespace workloads
