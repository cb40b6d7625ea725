// Repeated FFTs in registers: the FFT's own cost.
//
// Each transform multiplies the values by about √N. Infinities draw less power and would flatter the time, so the input
// is scaled down once, far enough to last through all repeats. Half precision has no such range, and is scaled before
// every transform.
#pragma once

#include "execute.cuh"
#include "global_memory.cuh"

namespace workloads {

template <class FFT>
using part_t = decltype(FFT::value_type::x);

template <class FFT>
__device__ __forceinline__ void scale_input(typename FFT::value_type* thread_data, part_t<FFT> factor) {
  auto* parts = reinterpret_cast<part_t<FFT>*>(thread_data);
#pragma unroll
  for (unsigned i = 0; i < FFT::input_ept * sizeof(typename FFT::input_type) / sizeof(factor); ++i) {
    parts[i] = parts[i] * factor;
  }
}

/// A real transform cannot take its own output, so with `RoundTrip` each repeat is FFT and then IFFT.
///
/// `skipped` names no repeat, but the compiler cannot know that. It keeps the twiddle loads from being hoisted out of
/// the loop, which no real caller would enjoy.
template <class FFT, class IFFT, bool RoundTrip>
__global__ void __launch_bounds__(FFT::max_threads_per_block)
    resident(const typename FFT::input_type* __restrict__ input, typename IFFT::output_type* __restrict__ output,
             typename FFT::workspace_type workspace, typename IFFT::workspace_type inverse_workspace, unsigned repeats,
             unsigned skipped, part_t<FFT> factor) {
  constexpr bool kHalf = FFT::implicit_type_batching > 1;
  typename FFT::value_type thread_data[FFT::storage_size] = {};
  load<FFT>(input, thread_data);
  if constexpr (!kHalf) scale_input<FFT>(thread_data, factor);
#pragma unroll 1
  for (unsigned repeat = 0; repeat < repeats; ++repeat) {
    if (repeat == skipped) continue;
    if constexpr (kHalf) scale_input<FFT>(thread_data, factor);
    execute<FFT>(thread_data, workspace);
    if constexpr (RoundTrip && kHalf) scale_input<IFFT>(thread_data, factor);
    if constexpr (RoundTrip) execute<IFFT>(thread_data, inverse_workspace);
  }
  store<IFFT>(thread_data, output);
}

}  // namespace workloads
