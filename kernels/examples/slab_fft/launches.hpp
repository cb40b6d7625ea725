// Starts the kernels of the passes, on the default stream.
#pragma once

#include "block_shapes.hpp"
#include "pass_arguments.hpp"
#include "support.hpp"

namespace slab {

void launch_pass(const Kernel& kernel, PassArguments arguments);

/// `turn` and `finish` work plane by plane. If a few planes go through both before the next, `finish` finds them in the
/// L2 cache, and a pass over memory is saved. Such short kernels cannot fill the GPU, so several lanes run at once.
struct Schedule {
  unsigned planes_per_step;
  unsigned lanes;
};

/// All steps of `turn` and `finish` as one CUDA graph, since they are too short to launch one by one.
class PlaneGraph {
 public:
  PlaneGraph(const Kernel& turn, PassArguments turn_arguments, const Kernel& finish, PassArguments finish_arguments,
             Schedule schedule);

  void launch() const;

 private:
  Owned<CUgraphExec_st> graph_;
};

}  // namespace slab
