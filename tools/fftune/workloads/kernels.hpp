// Which kernel a workload has for a problem. A convolution and a cluster have kernels of their own, for some workloads.
#pragma once

#include "model/program.hpp"
#include "workloads/workload.hpp"

namespace fftune::tool {

/// As in `WorkloadRow`.
struct WorkloadKernel {
  std::string_view file;
  std::string_view name;
};

/// Empty if the workload cannot time the problem.
std::optional<WorkloadKernel> kernel_of(Workload workload, const Problem& problem);

/// Those that were chosen, or else the default ones that can time the problem. Throws if a chosen one cannot.
std::vector<Workload> workloads_for(const Problem& problem, const std::vector<Workload>& chosen);

/// With what NVRTC needs to compile it for the problem, and to find kernels/workloads.
Unit targeted(Unit unit, const Problem& problem);

}  // namespace fftune::tool
