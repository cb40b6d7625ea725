#include "workloads/kernels.hpp"

#include "system/error.hpp"
#include "system/locations.hpp"

namespace fftune::tool {
namespace {

struct OwnKernel {
  std::string_view workload;
  bool convolution;  ///< in a block or a cluster; otherwise for a cluster's plain transform
  WorkloadKernel kernel;
};

constexpr OwnKernel kOwnKernels[] = {
    {"conv", true, {"convolve.cuh", "workloads::convolve<{first}>"}},
    {"bounded_conv", true, {"convolve.cuh", "workloads::convolve<{first}, {blocks_per_sm}>"}},
    {"stream", false, {"cluster_stream.cuh", "workloads::cluster_stream<{first}>"}},
};

}  // namespace

std::optional<WorkloadKernel> kernel_of(Workload workload, const Problem& problem) {
  const WorkloadRow& row = row_of(workload);
  if (!problem.convolution && !problem.cluster) {
    // A repeat takes its own output, which has another length.
    if (has_extensions(problem) && row.takes(Parameter::repeats)) return std::nullopt;
    return WorkloadKernel{row.file, row.kernel};
  }
  for (const OwnKernel& own : kOwnKernels) {
    if (own.workload == row.name && own.convolution == problem.convolution) return own.kernel;
  }
  return std::nullopt;
}

std::vector<Workload> workloads_for(const Problem& problem, const std::vector<Workload>& chosen) {
  const auto cannot_time = [&](Workload workload) { return !kernel_of(workload, problem); };
  std::vector<Workload> usual = or_default({});
  std::erase_if(usual, cannot_time);
  if (const auto wrong = std::ranges::find_if(chosen, cannot_time); wrong != chosen.end()) {
    const std::string_view kind = problem.convolution ? "a convolution"
                                  : problem.cluster   ? "a cluster's plain transform"
                                                      : "a transform with lengths";
    throw bad_input("{} cannot time {}; use {}", name(*wrong), kind, fmt::join(names(usual), " or "));
  }
  return chosen.empty() ? usual : chosen;
}

Unit targeted(Unit unit, const Problem& problem) {
  // Parsing this header would add a tenth to a small program's compile.
  if (problem.precision == Precision::fp16) unit.source.insert(0, "#include <cuda_fp16.h>\n");
  unit.options.insert(unit.options.end(), {"-std=c++17", fmt::format("-arch=sm_{}", problem.sm / 10),
                                           "-I" + (data_folder() / "kernels").string()});
  return unit;
}

}  // namespace fftune::tool
