#include "system/local_gpu.hpp"

#include <dlfcn.h>

namespace fftune::tool {

std::optional<unsigned> local_gpu_sm() {
  // Loaded by hand, so that the reading commands need neither a driver nor the toolkit.
  void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
  if (driver == nullptr) return std::nullopt;
  const auto initialise = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
  const auto attribute = reinterpret_cast<int (*)(int*, int, int)>(dlsym(driver, "cuDeviceGetAttribute"));
  constexpr int kMajorAttribute = 75;  // CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
  constexpr int kMinorAttribute = 76;
  int major = 0;
  int minor = 0;
  if (initialise == nullptr || attribute == nullptr || initialise(0) != 0 ||
      attribute(&major, kMajorAttribute, 0) != 0 || attribute(&minor, kMinorAttribute, 0) != 0) {
    return std::nullopt;
  }
  return major * 100 + minor * 10;
}

}  // namespace fftune::tool
