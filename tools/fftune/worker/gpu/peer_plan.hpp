// A batched transform by a library that launches its own kernels.
#pragma once

#include "worker/gpu/buffer.hpp"

namespace fftune::tool::gpu {

class PeerPlan {
 public:
  PeerPlan() = default;
  PeerPlan(const PeerPlan&) = delete;
  PeerPlan& operator=(const PeerPlan&) = delete;
  virtual ~PeerPlan() = default;

  /// A c2r transform destroys its input.
  virtual void execute(const Buffer& input, const Buffer& output) = 0;
};

}  // namespace fftune::tool::gpu
