#include "launches.hpp"

#include <algorithm>

#include <fftune/plan/integers.hpp>

namespace slab {
namespace {

/// A kernel must opt in to more than 48 KiB.
void allow_shared_memory(const Kernel& kernel) {
  check(cudaFuncSetAttribute(kernel.function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(kernel.shared_bytes)));
}

dim3 grid_of(const Kernel& kernel, const Pass& pass, unsigned planes) {
  return {fftune::plan::ceil_div(pass.rows, kernel.block.y), planes};
}

/// `last` is the end of a lane, or null if the lane is empty.
void append_step(cudaGraph_t graph, cudaGraphNode_t& last, const Kernel& kernel, PassArguments arguments,
                 unsigned planes) {
  void* address = &arguments;
  cudaKernelNodeParams node{};
  node.func = const_cast<void*>(kernel.function);
  node.gridDim = grid_of(kernel, arguments.pass, planes);
  node.blockDim = kernel.block;
  node.sharedMemBytes = kernel.shared_bytes;
  node.kernelParams = &address;
  const cudaGraphNode_t before = last;
  check(cudaGraphAddKernelNode(&last, graph, before != nullptr ? &before : nullptr, before != nullptr ? 1 : 0, &node));
}

}  // namespace

void launch_pass(const Kernel& kernel, PassArguments arguments) {
  allow_shared_memory(kernel);
  void* address = &arguments;
  check(cudaLaunchKernel(kernel.function, grid_of(kernel, arguments.pass, arguments.pass.planes), kernel.block,
                         &address, kernel.shared_bytes, nullptr));
}

PlaneGraph::PlaneGraph(const Kernel& turn, PassArguments turn_arguments, const Kernel& finish,
                       PassArguments finish_arguments, Schedule schedule) {
  allow_shared_memory(turn);
  allow_shared_memory(finish);
  cudaGraph_t handle = nullptr;
  check(cudaGraphCreate(&handle, 0));
  const Owned<CUgraph_st> graph(handle, cudaGraphDestroy);
  std::vector<cudaGraphNode_t> lanes(schedule.lanes);
  const unsigned all_planes = turn_arguments.pass.planes;
  for (unsigned first = 0; first < all_planes; first += schedule.planes_per_step) {
    const unsigned planes = std::min(schedule.planes_per_step, all_planes - first);
    cudaGraphNode_t& lane = lanes[first / schedule.planes_per_step % lanes.size()];
    turn_arguments.first_plane = finish_arguments.first_plane = first;
    append_step(handle, lane, turn, turn_arguments, planes);
    append_step(handle, lane, finish, finish_arguments, planes);
  }
  cudaGraphExec_t executable = nullptr;
  check(cudaGraphInstantiateWithFlags(&executable, handle, 0));
  graph_ = {executable, cudaGraphExecDestroy};
}

void PlaneGraph::launch() const {
  check(cudaGraphLaunch(graph_.get(), nullptr));
}

}  // namespace slab
