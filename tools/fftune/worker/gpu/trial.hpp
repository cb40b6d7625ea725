// One candidate in one built-in workload.
#pragma once

#include "runtime/workspaces.hpp"
#include "worker/gpu/fft_kernel.hpp"
#include "worker/gpu/workbench.hpp"

namespace fftune::tool::gpu {

class Trial {
 public:
  /// The workbench and the modules must outlive it.
  Trial(Workbench& workbench, Modules& modules, const Problem& problem, const Launch& launch);

  /// Runs the full grid into a poisoned output. Gives all of a timing but its time.
  Timing verify();

  /// Per FFT.
  double time_ns();

 private:
  Parameters parameters(const Repetition& repetition);
  bool stays_finite();

  Workbench& workbench_;
  Problem problem_;  ///< the one that the workload runs first
  const WorkloadRow& row_;
  std::shared_ptr<const WorkloadData> data_;
  FftKernel kernel_;
  Workspaces workspaces_;
  Buffer filter_;
  std::uint64_t blocks_;
  std::uint64_t batch_;
};

}  // namespace fftune::tool::gpu
