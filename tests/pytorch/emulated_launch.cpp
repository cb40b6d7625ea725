// Runs the kernels that the fake driver is asked to launch, on the emulator. emulated_gpu.py builds and calls this.
#include <cuda.h>

#include <cstring>
#include <utility>

#include "support/emulated_grid.hpp"

namespace {

using Program = void (*)(unsigned kernel, void** parameters);

Program program = nullptr;
fftune::test::EmulatedGpu device;
decltype(device.allocations) kept;
std::string fault;

}  // namespace

extern "C" {

/// Allows the next launches to reach these bytes.
void allow(const void* start, size_t bytes) {
  device.allocations[start] = bytes;
}

/// The same for all later launches.
void allow_always(const void* start, size_t bytes) {
  kept[start] = bytes;
}

void start_job(Program next) {
  device.allocations.insert(kept.begin(), kept.end());
  program = next;
  fault.clear();
}

/// Returns its fault, or an empty text.
const char* end_job() {
  device.allocations.clear();
  return fault.c_str();
}

/// The symbol is the mangled name of fftune_kernel<index>.
bool run_kernel(const char* symbol, const CUlaunchConfig* config, void** parameters) {
  const auto index = static_cast<unsigned>(std::strtoul(std::strstr(symbol, "ILj") + 3, nullptr, 10));
  const bool has_cluster = config->numAttrs > 0 && config->attrs->id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
  const unsigned cluster = has_cluster ? config->attrs->value.clusterDim.x : 1;
  fault = fftune::test::run_launch(device, {{config->blockDimX}, config->sharedMemBytes, {}, cluster}, config->gridDimX,
                                   [&] { program(index, parameters); })
              .value_or("");
  return fault.empty();
}
}
