// The tables that sizes with a large prime factor need:
//
//   auto workspace = make_workspace<FFT>();  // must outlive the kernels that use it
//   kernel<<<blocks, FFT::block_dim, FFT::shared_memory_size>>>(data, workspace);  // takes FFT::workspace_type
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "../interface/traits.hpp"
#include "workspace_tables.hpp"

namespace fftune {

/// Owns tables on the device that was current when it was made. Copies share them.
class Workspace {
 public:
  Workspace() = default;

  /// Has the tables in place when it returns, unless it sets `error`.
  Workspace(const std::vector<unsigned char>& tables, cudaError_t& error, cudaStream_t stream) {
    error = cudaSuccess;
    if (tables.empty()) return;
    void* memory = nullptr;
    error = cudaMalloc(&memory, tables.size());
    if (error != cudaSuccess) return;
    memory_.reset(memory, cudaFree);
    error = cudaMemcpyAsync(memory, tables.data(), tables.size(), cudaMemcpyHostToDevice, stream);
    if (error == cudaSuccess) error = cudaStreamSynchronize(stream);
    if (error != cudaSuccess) memory_.reset();
  }

  operator device::WorkspaceView() const {  // NOLINT(google-explicit-constructor)
    return {static_cast<const unsigned char*>(memory_.get())};
  }

 private:
  std::shared_ptr<void> memory_;
};

/// For an FFT that needs no workspace this makes an empty one, with no CUDA call.
template <class FFT>
Workspace make_workspace(cudaError_t& error, cudaStream_t stream = nullptr) {
  std::vector<unsigned char> tables;
  if constexpr (FFT::requires_workspace) {
    constexpr plan::Problem kProblem = traits::problem_of<FFT>();
    tables = host::workspace_tables(kProblem, *plan::decode(kProblem, FFT::implementation_id));
  }
  return {tables, error, stream};
}

/// Throws std::runtime_error if a CUDA call fails.
template <class FFT>
Workspace make_workspace(cudaStream_t stream = nullptr) {
  cudaError_t error = cudaSuccess;
  Workspace workspace = make_workspace<FFT>(error, stream);
  if (error != cudaSuccess)
    throw std::runtime_error(std::string("fftune::make_workspace: ") + cudaGetErrorString(error));
  return workspace;
}

}  // namespace fftune
