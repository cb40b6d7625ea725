// Load, FFT, store.
#pragma once

#include "execute.cuh"
#include "global_memory.cuh"

namespace workloads {

template <class FFT>
__global__ void __launch_bounds__(FFT::max_threads_per_block)
    stream(const typename FFT::input_type* __restrict__ input, typename FFT::output_type* __restrict__ output,
           typename FFT::workspace_type workspace) {
  typename FFT::value_type thread_data[FFT::storage_size];
  load<FFT>(input, thread_data);
  execute<FFT>(thread_data, workspace);
  store<FFT>(thread_data, output);
}

}  // namespace workloads
