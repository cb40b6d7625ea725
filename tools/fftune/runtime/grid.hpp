// Loads the kernels of a grid's schedule, and launches whole transforms.
#pragma once

#include <fftune/plan/grid/launches.hpp>
#include <memory>
#include <mutex>

#include "model/schedule.hpp"
#include "runtime/kernel.hpp"
#include "runtime/memory.hpp"

namespace fftune::tool::gpu {

/// One call of a grid. All memory is the caller's.
struct GridCall {
  std::uint64_t batch = 0;
  CUdeviceptr temp = 0;
  size_t temp_bytes = 0;
  /// The output, if the kernels load and store plain pointers. The passes may then work in it.
  CUdeviceptr dense_output = 0;
  CUstream stream = nullptr;
};

class GridKernels {
 public:
  /// `symbols` are those of the schedule's program, and the module must outlive this. The answer is no, with the
  /// reason, if the GPU cannot hold one of its blocks or clusters.
  GridKernels(const Module& module, std::span<const std::string> symbols, const PinnedSchedule& schedule);

  /// If Bluestein's tables take at most so much, they get memory of their own, and only the first call makes them.
  /// That call waits for them.
  void keep_tables_within(size_t bytes);

  size_t temp_bytes(std::uint64_t batch) const { return launcher_.temp_bytes(batch); }

  /// `parameters` point to the values of those that the program was written with. It does not wait, allocates nothing
  /// and can be captured. It throws bad input, and launches nothing, if the batch is too large or the storage too
  /// small.
  void launch(const GridCall& call, std::span<void* const> parameters) const;

 private:
  struct KeptTables {
    explicit KeptTables(size_t bytes) : memory(bytes) {}

    Allocation memory;
    std::once_flag made;
  };

  GridKernels(const Module& module, std::span<const std::string> symbols, const Schedule& schedule);

  /// Returns true, for the launcher to go on, or throws.
  bool start(plan::grid::Launch launch, std::span<void* const> parameters, CUstream stream) const;
  void make_kept_tables(std::span<void* const> parameters) const;

  plan::grid::Launcher launcher_;
  bool has_early_starts_;
  std::vector<Kernel> kernels_;
  std::unique_ptr<KeptTables> kept_tables_;
};

}  // namespace fftune::tool::gpu
