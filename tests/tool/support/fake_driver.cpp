// A stand-in for libcuda.so.1 that runs no kernel itself, and notes how each was launched. Its memory is the host's.
// The environment is read at each call:
//
//   FAKE_SMS       the SM of each GPU: "900 860"
//   FAKE_CLUSTER   the most blocks that a cluster can have
//   FAKE_VERSION   as cuDriverGetVersion gives it
//   FAKE_CAPTURE   if set, a stream is being captured, and what would break that fails
#include <cuda.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming,performance-no-int-to-ptr)
struct CUctx_st {};

struct CUfunc_st {
  CUcontext context;
  std::string symbol;
  int shared_bytes = 48 << 10;
  bool has_large_clusters = false;
};

namespace {

std::array<CUctx_st, 4> contexts;
thread_local CUcontext current = nullptr;
thread_local CUstreamCaptureMode capture_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;
size_t parameter_count = 0;
std::string launches;

using Runner = bool (*)(const char* symbol, const CUlaunchConfig* config, void** parameters);
Runner runner = nullptr;
using Watcher = void (*)(const void* start, size_t bytes);
Watcher allocation_watcher = nullptr;

std::vector<int> setting(const char* name, const char* otherwise) {
  std::istringstream words(std::getenv(name) != nullptr ? std::getenv(name) : otherwise);
  return {std::istream_iterator<int>(words), {}};
}

int sm_of(std::ptrdiff_t device) {
  return setting("FAKE_SMS", "900").at(device);
}

CUresult unless_captured() {
  if (current == nullptr) return CUDA_ERROR_INVALID_CONTEXT;
  const bool breaks = std::getenv("FAKE_CAPTURE") != nullptr && capture_mode != CU_STREAM_CAPTURE_MODE_RELAXED;
  return breaks ? CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED : CUDA_SUCCESS;
}

template <class T, class Value>
CUresult answer(T* place, Value value) {
  *place = value;
  return CUDA_SUCCESS;
}

unsigned cluster_of(const CUlaunchConfig& config) {
  if (config.numAttrs == 0 || config.attrs->id != CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION) return 1;
  const auto& [x, y, z] = config.attrs->value.clusterDim;
  return x * y * z;
}

bool starts_early(const CUlaunchConfig& config) {
  return config.numAttrs > 0 &&
         config.attrs[config.numAttrs - 1].id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
}

bool holds_cluster(CUfunction function, const CUlaunchConfig& config) {
  const int blocks = static_cast<int>(cluster_of(config));
  return blocks <= setting("FAKE_CLUSTER", "16").at(0) && (blocks <= 8 || function->has_large_clusters);
}

CUresult get_attribute(int* value, CUdevice_attribute which, CUdevice device) {
  if (which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) return answer(value, sm_of(device) / 100);
  if (which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR) return answer(value, sm_of(device) % 100 / 10);
  return answer(value, which == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT ? 10 : 0);
}

CUresult set_attribute(CUfunction function, CUfunction_attribute which, int value) {
  if (which == CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED) return answer(&function->has_large_clusters, value);
  const int most = (sm_of(current - contexts.data()) == 900 ? 227 : 99) << 10;
  return value > most ? CUDA_ERROR_INVALID_VALUE : answer(&function->shared_bytes, value);
}

CUresult launch(const CUlaunchConfig* config, CUfunction function, void** parameters, void**) {
  if (function->context != current) return CUDA_ERROR_INVALID_HANDLE;
  if (static_cast<int>(config->sharedMemBytes) > function->shared_bytes) return CUDA_ERROR_INVALID_VALUE;
  if (!holds_cluster(function, *config)) return CUDA_ERROR_INVALID_CLUSTER_SIZE;
  std::ostringstream line;
  line << R"({"device":)" << current - contexts.data() << R"(,"stream":)" << reinterpret_cast<size_t>(config->hStream)
       << R"(,"grid":[)" << config->gridDimX << ',' << config->gridDimY << ',' << config->gridDimZ << R"(],"block":[)"
       << config->blockDimX << ',' << config->blockDimY << ',' << config->blockDimZ << R"(],"cluster":)"
       << cluster_of(*config) << (starts_early(*config) ? R"(,"early":true)" : "") << R"(,"shared_bytes":)"
       << config->sharedMemBytes << R"(,"parameters":[)";
  for (size_t index = 0; index < parameter_count; ++index)
    line << (index > 0 ? "," : "") << *static_cast<const size_t*>(parameters[index]);
  launches += line.str() + "]}\n";
  return runner == nullptr || runner(function->symbol.c_str(), config, parameters) ? CUDA_SUCCESS
                                                                                   : CUDA_ERROR_LAUNCH_FAILED;
}

CUresult fill(void* to, unsigned char value, size_t bytes) {
  if (runner != nullptr) std::memset(to, value, bytes);
  return CUDA_SUCCESS;
}

CUresult allocate(void** address, size_t bytes) {
  if (unless_captured() != CUDA_SUCCESS) return unless_captured();
  *address = std::calloc(bytes, 1);
  if (allocation_watcher != nullptr) allocation_watcher(*address, bytes);
  return CUDA_SUCCESS;
}

CUresult upload(void* to, const void* from, size_t bytes, CUstream stream) {
  if (stream == nullptr && std::getenv("FAKE_CAPTURE") != nullptr) return CUDA_ERROR_STREAM_CAPTURE_IMPLICIT;
  std::memcpy(to, from, bytes);
  return CUDA_SUCCESS;
}

template <class Function>
void* entry(Function function) {
  return reinterpret_cast<void*>(+function);
}

const std::map<std::string, void*> kFunctions{
    {"cuCtxGetCurrent", entry([](CUcontext* context) { return answer(context, current); })},
    {"cuCtxSetCurrent", entry([](CUcontext context) { return answer(&current, context); })},
    {"cuDeviceGet", entry([](CUdevice* device, int ordinal) { return answer(device, ordinal); })},
    {"cuDeviceGetAttribute", entry(get_attribute)},
    {"cuDeviceGetCount", entry([](int* count) { return answer(count, setting("FAKE_SMS", "900").size()); })},
    {"cuDeviceGetName", entry([](char* name) { return answer(std::copy_n("A GPU", 5, name), '\0'); })},
    {"cuDevicePrimaryCtxRetain", entry([](CUcontext* context, int gpu) { return answer(context, &contexts.at(gpu)); })},
    {"cuDriverGetVersion", entry([](int* version) { return answer(version, setting("FAKE_VERSION", "13000").at(0)); })},
    {"cuFuncSetAttribute", entry(set_attribute)},
    {"cuLaunchKernelEx", entry(launch)},
    {"cuMemAlloc", entry(allocate)},
    {"cuMemcpyHtoDAsync", entry(upload)},
    {"cuMemsetD8Async", entry(fill)},
    {"cuModuleGetFunction", entry([](CUfunction* function, CUmodule, const char* symbol) {
       return answer(function, new CUfunc_st{current, symbol});
     })},
    {"cuModuleLoadData", entry(unless_captured)},
    {"cuOccupancyMaxActiveBlocksPerMultiprocessor",
     entry([](int* blocks, CUfunction, int threads) { return answer(blocks, threads <= 1024); })},
    {"cuOccupancyMaxActiveClusters", entry([](int* clusters, CUfunction function, const CUlaunchConfig* config) {
       return answer(clusters, holds_cluster(function, *config));
     })},
    {"cuStreamCreate", entry([](CUstream* stream) { return answer(stream, reinterpret_cast<CUstream>(-1)); })},
    {"cuStreamIsCapturing", entry([](CUstream, CUstreamCaptureStatus* status) {
       return answer(status, std::getenv("FAKE_CAPTURE") != nullptr ? CU_STREAM_CAPTURE_STATUS_ACTIVE
                                                                    : CU_STREAM_CAPTURE_STATUS_NONE);
     })},
    {"cuThreadExchangeStreamCaptureMode",
     entry([](CUstreamCaptureMode* mode) { return answer(mode, std::exchange(capture_mode, *mode)); })},
};

}  // namespace

/// A function that is not listed does nothing, and succeeds.
CUresult cuGetProcAddress(const char* symbol, void** pfn, int, cuuint64_t, CUdriverProcAddressQueryResult*) {
  return answer(pfn, kFunctions.contains(symbol) ? kFunctions.at(symbol) : entry([] { return CUDA_SUCCESS; }));
}

/// From now on this runs each kernel, and says whether it ended well. Addresses must then be real. The watcher
/// hears of each allocation.
extern "C" void fake_run_kernels_with(Runner function, Watcher watcher) {
  runner = function;
  allocation_watcher = watcher;
}

/// A line of JSON for each launch since the last call. Later ones will have the first 8 bytes of so many parameters.
extern "C" const char* fake_take_launches(size_t parameters) {
  static std::string taken;
  parameter_count = parameters;
  return (taken = std::exchange(launches, "")).c_str();
}

// NOLINTEND(readability-identifier-naming,performance-no-int-to-ptr)
