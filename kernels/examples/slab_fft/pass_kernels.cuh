// The kernels of the passes. A plane's last block may reach past its rows.
//
// What no later pass reads is loaded and stored as streaming data, which leaves the L2 cache to the planes that are on
// their way from `turn` to `finish`.
#pragma once

#include <workloads/execute.cuh>
#include <workloads/transposed_store.cuh>

#include "pass_arguments.hpp"

namespace slab {

/// Calls `access(slot, address)` for each value of the input that is this thread's.
template <class FFT, class Access>
__device__ __forceinline__ void for_each_input(const PassArguments& arguments, Access access) {
  const unsigned row = blockIdx.x * FFT::ffts_per_block + threadIdx.y;
  if (row >= arguments.pass.rows) return;
  float2* const first =
      arguments.input + arguments.pass.row_start(arguments.first_plane + blockIdx.y, row) + threadIdx.x;
#pragma unroll
  for (unsigned i = 0; i < FFT::input_ept; ++i) {
    if (workloads::holds_element<FFT>(i, FFT::input_length)) access(i, first + i * FFT::stride);
  }
}

template <class FFT>
__device__ __forceinline__ void transform_row(typename FFT::value_type* values) {
  static_assert(!FFT::requires_workspace, "slab_fft takes no length above 64 with a prime factor above 31");
  typename FFT::workspace_type none{};
  workloads::execute<FFT>(values, none);
}

/// Told that the part is global memory, the compiler can move loads from the tile ahead of stores to it.
__device__ __forceinline__ float2* part_start(const PassArguments& arguments, unsigned part) {
#if defined(__CUDA_ARCH__)
  return static_cast<float2*>(__cvta_global_to_generic(__ldg(reinterpret_cast<const size_t*>(arguments.parts) + part)));
#else
  return arguments.parts[part];
#endif
}

/// The workload `transpose`, with strides and several destinations.
template <class FFT>
__global__ void __launch_bounds__(FFT::max_threads_per_block) transposing_pass(const PassArguments arguments) {
  using Value = typename FFT::value_type;
  Value values[FFT::storage_size] = {};
  for_each_input<FFT>(arguments, [&](unsigned slot, const float2* address) {
    const float2 value = __ldcs(address);
    values[slot] = {value.x * arguments.scale, value.y * arguments.scale};
  });
  transform_row<FFT>(values);

  const Pass& pass = arguments.pass;
  const unsigned first_row = blockIdx.x * FFT::ffts_per_block;
  const std::size_t corner = pass.transposed_start(arguments.first_plane + blockIdx.y) + first_row;
  if (pass.part_length == FFT::output_length) {
    float2* const whole = part_start(arguments, 0) + corner;
    const auto store = [&](unsigned row, unsigned element, Value value) {
      whole[element * pass.rows + row] = {value.x, value.y};
    };
    workloads::store_transposed<FFT>(values, store, pass.rows - first_row);
  } else {
    const auto store = [&](unsigned row, unsigned element, Value value) {
      float2* const part = part_start(arguments, element / pass.part_length) + corner;
      part[element % pass.part_length * pass.rows + row] = {value.x, value.y};
    };
    workloads::store_transposed<FFT>(values, store, pass.rows - first_row);
  }
}

template <class FFT>
__global__ void __launch_bounds__(FFT::max_threads_per_block) in_place_pass(const PassArguments arguments) {
  typename FFT::value_type values[FFT::storage_size] = {};
  for_each_input<FFT>(arguments, [&](unsigned slot, const float2* address) {
    const float2 value = *address;
    values[slot] = typename FFT::value_type(value.x, value.y);
  });
  transform_row<FFT>(values);
  for_each_input<FFT>(arguments, [&](unsigned slot, float2* address) {
    __stcs(address, float2{values[slot].x, values[slot].y});
  });
}

}  // namespace slab
