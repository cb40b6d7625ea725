// A kernel from a cubin, ready to launch.
#pragma once

#include <cuda.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "pool/protocol.hpp"

namespace fftune::tool::gpu {

/// The bytes of each parameter.
using Parameters = std::vector<std::string>;

template <class T>
std::string parameter(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Loads each cubin once, and unloads them all when it goes. The runtime could do so only from CUDA 12.8 on.
class Modules {
 public:
  CUfunction function(const Launch& launch);

  bool holds(const Launch& launch) const { return loaded_.contains(launch.cubin); }

 private:
  struct Unload {
    void operator()(CUmodule module) const;
  };

  std::map<std::string, std::unique_ptr<CUmod_st, Unload>> loaded_;
};

/// A kernel whose grid, block and cluster are given.
class ShapedKernel {
 public:
  /// The function's module must outlive it.
  ShapedKernel(CUfunction function, const LaunchShape& shape);

  void launch(Parameters& parameters) const;

 protected:
  CUfunction function_;
  LaunchShape shape_;
};

/// One whose block and cluster follow from its FFT.
class Kernel : ShapedKernel {
 public:
  /// The modules must outlive it.
  Kernel(Modules& modules, const Problem& problem, const Launch& launch);

  unsigned rows_per_block() const { return shape_.block[1]; }

  unsigned blocks_per_sm() const;

  // In these two a cluster counts as one block.
  std::uint64_t blocks_per_wave(unsigned sm_count) const;
  void launch(std::uint64_t blocks, Parameters& parameters) const;
};

}  // namespace fftune::tool::gpu
