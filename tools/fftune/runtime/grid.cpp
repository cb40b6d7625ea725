#include "runtime/grid.hpp"

#include <algorithm>
#include <bit>

#include "model/arguments.hpp"
#include "runtime/context.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace fftune::tool::gpu {
namespace {

/// See `can_start_early` in fftune/host/grid.hpp.
bool is_captured(CUstream stream) {
  CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
  check(driver().cuStreamIsCapturing(stream, &status));
  return status != CU_STREAM_CAPTURE_STATUS_NONE;
}

}  // namespace

GridKernels::GridKernels(const Module& module, std::span<const std::string> symbols, const PinnedSchedule& schedule)
    : GridKernels(module, symbols, unpin(schedule)) {}

GridKernels::GridKernels(const Module& module, std::span<const std::string> symbols, const Schedule& schedule)
    : launcher_(schedule), has_early_starts_(schedule.problem.sm >= plan::grid::kOldestEarlyStartSm) {
  if (symbols.size() != schedule.kernels.size)
    throw bad_input("the schedule has {}, and its program {}", counted(schedule.kernels.size, "kernel"),
                    symbols.size());
  for (const plan::grid::Kernel& kernel : schedule.kernels) {
    const LaunchShape shape{
        .block = {kernel.threads, 1, 1}, .cluster = {kernel.cluster_blocks, 1, 1}, .shared_bytes = kernel.shared_bytes};
    kernels_.emplace_back(module.function(symbols[kernels_.size()]), shape);
  }
}

void GridKernels::keep_tables_within(size_t bytes) {
  if (launcher_.table_bytes() == 0 || launcher_.table_bytes() > bytes) return;
  kept_tables_ = std::make_unique<KeptTables>(launcher_.table_bytes());
  launcher_ = launcher_.with_tables(std::bit_cast<void*>(kept_tables_->memory.address()));
}

void GridKernels::launch(const GridCall& call, std::span<void* const> parameters) const {
  if (parameters.size() > kMostArguments) throw bad_input("a grid may have {} arguments at most", kMostArguments);
  if (call.batch > launcher_.largest_batch())
    throw bad_input("a batch of {} is too large; the most is {}", call.batch, launcher_.largest_batch());
  if (const size_t given = call.temp == 0 ? 0 : call.temp_bytes; given < temp_bytes(call.batch))
    throw bad_input("a batch of {} needs {} bytes of temporary storage, not {}", call.batch, temp_bytes(call.batch),
                    given);

  if (kept_tables_) std::call_once(kept_tables_->made, [&] { make_kept_tables(parameters); });
  launcher_.each_launch({call.batch, std::bit_cast<void*>(call.temp), std::bit_cast<void*>(call.dense_output)},
                        [&](const plan::grid::Launch& launch) { return start(launch, parameters, call.stream); });
}

bool GridKernels::start(plan::grid::Launch launch, std::span<void* const> parameters, CUstream stream) const {
  if (launch.cleared_bytes > 0)
    check(
        driver().cuMemsetD8Async(std::bit_cast<CUdeviceptr>(launch.arguments.counts), 0, launch.cleared_bytes, stream));
  std::array<void*, kMostArguments + 1> all{};
  *std::ranges::copy(parameters, all.begin()).out = &launch.arguments;
  kernels_[launch.kernel].launch({launch.blocks, 1, 1}, all, stream,
                                 launch.follows_pass && has_early_starts_ && !is_captured(stream));
  return true;
}

void GridKernels::make_kept_tables(std::span<void* const> parameters) const {
  const OutsideCapture outside;
  run_aside([&](CUstream stream) {
    const auto visit = [&](const plan::grid::Launch& launch) { return start(launch, parameters, stream); };
    launcher_.each_preparation(std::bit_cast<void*>(kept_tables_->memory.address()), visit);
  });
}

}  // namespace fftune::tool::gpu
