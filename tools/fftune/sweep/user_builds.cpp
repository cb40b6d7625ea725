#include "sweep/user_builds.hpp"

#include <algorithm>

#include "model/description.hpp"

namespace fftune::tool {
namespace {

std::optional<std::string> find_obstacle(const LaunchShape& shape, const Resources& resources, unsigned sm) {
  if (shape.threads() > plan::kMaxThreadsPerBlock)
    return fmt::format("its block has {} threads, and the most is {}", shape.threads(), plan::kMaxThreadsPerBlock);
  if (auto excess = describe_excess(shape.static_shared_bytes, shape.shared_bytes, sm)) return excess;
  if (resources.blocks_per_sm == 0) return "a block needs more registers than the SM has";
  return std::nullopt;
}

std::vector<WorkspaceSource> workspace_sources(const KernelSpace& kernel, const Variant& variant,
                                               const Library& library) {
  std::vector<WorkspaceSource> sources;
  for (const ChosenFft& fft : variant.ffts) {
    const auto maker = kernel.workspace_makers.find(fft.problem);
    sources.push_back({fft.described(),
                       maker != kernel.workspace_makers.end() ? std::optional(maker->second) : std::nullopt,
                       library.workspace_plan(fft.problem, fft.candidate.implementation)});
  }
  return sources;
}

}  // namespace

Measurement row_of_variant(const KernelSpace& kernel, Variant variant) {
  const Candidate leading = variant.ffts[kernel.sized.leading].candidate;
  return {.candidate = leading, .variant = std::make_shared<const Variant>(std::move(variant))};
}

BuiltVariant built_variant(const KernelSpace& kernel, VariantNumber number, const Binary& binary,
                           const VariantWriter& writer, const Library& library) {
  const unsigned sm = kernel.problem().sm;
  const CompiledKernel& compiled = binary.kernels.front();
  auto [shape, arguments] = writer.evaluation(kernel.sized, constants_in(binary.kernels.back().symbol));
  shape.static_shared_bytes = compiled.static_shared_bytes;
  const plan::BlockResources block{shape.threads(), compiled.registers, shape.block_bytes()};
  const Resources resources{compiled.registers, compiled.spill_bytes,
                            plan::occupancy(plan::architecture(sm), block).blocks_per_sm};

  Variant variant = kernel.space.variant(number);
  const std::optional<std::string> obstacle = find_obstacle(shape, resources, sm);
  if (!obstacle) variant.launch = shape;
  const UserLaunch launch{shape, std::move(arguments), workspace_sources(kernel, variant, library)};
  Measurement row = row_of_variant(kernel, std::move(variant));
  row.cubin_hash = binary.hash;
  row.resources = resources;
  return {row,
          {binary.cubin, compiled.symbol, Workload::user, row.candidate, shape.shared_bytes, {}, {}, launch},
          obstacle};
}

bool has_same_buffers(const Launch& a, const Launch& b) {
  const auto count = [](const Argument& argument) {
    const auto* buffer = std::get_if<BufferArgument>(&argument);
    return buffer != nullptr ? buffer->count : 0;
  };
  return std::ranges::equal(a.variant->arguments, b.variant->arguments, {}, count, count);
}

}  // namespace fftune::tool
