#include "sweep/sweep_space.hpp"

#include "model/description.hpp"

namespace fftune::tool {

void CompiledPoint::add_kernel(const CompiledKernel& kernel, unsigned threads, unsigned dynamic_bytes, unsigned sm) {
  const plan::BlockResources block{threads, kernel.registers, dynamic_bytes + kernel.static_shared_bytes};
  const unsigned blocks_per_sm = plan::occupancy(plan::architecture(sm), block).blocks_per_sm;
  resources.push_back({kernel.registers, kernel.spill_bytes, blocks_per_sm});
  std::optional<std::string> reason = describe_excess(kernel.static_shared_bytes, dynamic_bytes, sm);
  if (threads > plan::kMaxThreadsPerBlock)
    reason = fmt::format("its block has {} threads, and the most is {}", threads, plan::kMaxThreadsPerBlock);
  if (reason || blocks_per_sm == 0)
    obstacle = Fault{Status::pruned, reason.value_or("a block needs more registers than the SM has")};
}

}  // namespace fftune::tool
