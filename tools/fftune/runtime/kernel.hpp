// Loads a cubin into the current context, and launches its kernels.
#pragma once

#include <memory>
#include <span>

#include "model/variant.hpp"
#include "runtime/driver.hpp"

namespace fftune::tool::gpu {

class Module {
 public:
  explicit Module(const std::string& cubin_file);

  CUfunction function(const std::string& symbol) const;

 private:
  std::unique_ptr<CUmod_st, CUresult (*)(CUmodule)> handle_;
};

/// A function that has been allowed its shared memory and its size of cluster.
class Kernel {
 public:
  /// The function's module must outlive it. The answer is no, with the reason, if the GPU cannot hold a block or a
  /// cluster of this shape.
  Kernel(CUfunction function, const LaunchShape& shape);

  const LaunchShape& shape() const { return shape_; }

  unsigned blocks_per_sm() const { return blocks_per_sm_; }

  /// `parameters` point to the values. It does not wait, and allocates nothing. A kernel that `starts_early` must
  /// itself await the one before it.
  void launch(const Extent& grid, std::span<void*> parameters, CUstream stream = nullptr,
              bool starts_early = false) const;

 private:
  void admit_clusters() const;

  CUfunction function_;
  LaunchShape shape_;
  int blocks_per_sm_ = 0;
};

inline unsigned blocks_in_cluster(const LaunchShape& shape) {
  return shape.cluster[0] * shape.cluster[1] * shape.cluster[2];
}

}  // namespace fftune::tool::gpu
