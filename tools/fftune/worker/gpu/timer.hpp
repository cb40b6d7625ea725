// Times work on the default stream, by the GPU's own clock.
#pragma once

#include <functional>

namespace fftune::tool::gpu {

struct Work {
  std::function<void()> timed;
  std::function<void()> before = [] {};
};

/// The median of a few runs, in nanoseconds. An untimed one goes first: while the GPU is busy with it, the others are
/// queued, so that no launch latency falls between their events.
double median_time_ns(const Work& work);

}  // namespace fftune::tool::gpu
