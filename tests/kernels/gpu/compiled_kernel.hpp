// One kernel of the tests' sources, compiled by NVRTC and loaded.
#pragma once

#include <cuda_runtime_api.h>

#include <fftune/plan/problem.hpp>
#include <memory>
#include <string>

namespace fftune::test {

class CompiledKernel {
 public:
  /// `name` is the kernel as C++ names it, after the `source`. Throws on a warning too.
  CompiledKernel(std::string source, const std::string& name, const plan::Problem& problem);

  cudaKernel_t get() const { return kernel_; }

 private:
  std::shared_ptr<CUlib_st> library_;
  cudaKernel_t kernel_ = nullptr;
};

}  // namespace fftune::test
