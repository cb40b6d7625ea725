// Load, FFT, transposed store: one pass of a 2D or 3D transform.
//
// The batch is cut into planes of the fewest whole blocks that hold PlaneRows rows, and the last plane has those that
// are left. Each plane's output stays where `stream` would put it, but element by element in place of row by row.
#pragma once

#include "execute.cuh"
#include "transposed_store.cuh"

namespace workloads {

template <class FFT, unsigned PlaneRows>
__global__ void __launch_bounds__(FFT::max_threads_per_block)
    transpose(const typename FFT::input_type* __restrict__ input, typename FFT::output_type* __restrict__ output,
              typename FFT::workspace_type workspace) {
  typename FFT::value_type thread_data[FFT::storage_size];
  load<FFT>(input, thread_data);
  execute<FFT>(thread_data, workspace);

  constexpr unsigned kRows = Tile<FFT>::kRows;
  constexpr unsigned kPlaneBlocks = (PlaneRows + kRows - 1) / kRows;
  const unsigned first_block = blockIdx.x / kPlaneBlocks * kPlaneBlocks;
  const unsigned width = (gridDim.x - first_block < kPlaneBlocks ? gridDim.x - first_block : kPlaneBlocks) * kRows;
  auto* const corner = output + static_cast<unsigned long long>(first_block) * kRows * FFT::output_length +
                       (blockIdx.x - first_block) * kRows;
  store_transposed<FFT>(thread_data, [=](unsigned row, unsigned element, typename FFT::output_type value) {
    corner[element * width + row] = value;
  });
}

}  // namespace workloads
