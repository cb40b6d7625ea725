// The workspaces of an FFT and of its inverse in the current context, as kernel parameters.
#pragma once

#include <optional>

#include "pool/protocol.hpp"
#include "runtime/memory.hpp"

namespace fftune::tool::gpu {

class Workspaces {
 public:
  explicit Workspaces(const WorkspaceSource& source);

  /// For the transform in that direction.
  const std::string& parameter(fft_direction direction) const {
    return direction == fft_direction::forward ? forward_ : inverse_;
  }

 private:
  std::optional<Allocation> tables_;
  std::string forward_;
  std::string inverse_;
};

}  // namespace fftune::tool::gpu
