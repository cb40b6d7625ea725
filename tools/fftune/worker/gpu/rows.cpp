#include "worker/gpu/rows.hpp"

namespace fftune::tool::gpu {

std::string download_rows(const Buffer& output, const Exercise& exercise, const Grid& grid, std::uint64_t block) {
  const size_t block_bytes = exercise.output_row_bytes() * grid.rows_per_block;
  if (exercise.workload() != Workload::transpose) return output.download(block * block_bytes, block_bytes);

  const size_t length = exercise.output_length();
  const size_t value_bytes = exercise.output_row_bytes() / length;
  const size_t run_bytes = grid.rows_per_block * value_bytes;
  const Runs runs = transposed_runs(grid, block, length);
  std::string values(block_bytes, '\0');
  check(cudaMemcpy2D(values.data(), run_bytes, output.data() + runs.first * value_bytes, runs.pitch * value_bytes,
                     run_bytes, length, cudaMemcpyDeviceToHost));
  return transposed(values, length, value_bytes);
}

}  // namespace fftune::tool::gpu
