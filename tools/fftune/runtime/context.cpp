#include "runtime/context.hpp"

#include <array>
#include <memory>

#include "runtime/nvrtc.hpp"
#include "system/error.hpp"

namespace fftune::tool::gpu {
namespace {

/// 1000 times the major version, and 10 times the minor one.
int driver_number() {
  int version = 0;
  check(driver().cuDriverGetVersion(&version));
  return version;
}

}  // namespace

unsigned count_visible_gpus() {
  if (const CUresult result = driver().cuInit(0); result != CUDA_SUCCESS)
    throw bad_environment("there is no usable GPU ({})", describe_result(result));
  int count = 0;
  check(driver().cuDeviceGetCount(&count));
  return count;
}

std::optional<unsigned> current_sm() {
  std::optional<unsigned> sm;
  failure_of(ExitCode::environment, [&] {
    // A device's handle is its ordinal.
    CUdevice device = 0;
    if (driver().cuCtxGetDevice(&device) != CUDA_SUCCESS) device = 0;
    sm = VisibleGpu(device).sm();
  });
  return sm;
}

std::string driver_version() {
  return fmt::format("{}.{}", driver_number() / 1000, driver_number() % 1000 / 10);
}

VisibleGpu::VisibleGpu(unsigned ordinal) {
  if (ordinal >= count_visible_gpus()) throw bad_environment("there is no GPU {}", ordinal);
  check(driver().cuDeviceGet(&handle_, static_cast<int>(ordinal)));
}

unsigned VisibleGpu::attribute(CUdevice_attribute which) const {
  int value = 0;
  check(driver().cuDeviceGetAttribute(&value, which, handle_));
  return value;
}

unsigned VisibleGpu::sm() const {
  return 100 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
         10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

Gpu VisibleGpu::model() const {
  std::array<char, 256> title{};
  check(driver().cuDeviceGetName(title.data(), title.size(), handle_));
  return {title.data(), sm(), attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)};
}

CUcontext VisibleGpu::retain_context() const {
  if (const int major = nvrtc_version().first; driver_number() / 1000 < major) {
    throw bad_environment("there is no usable GPU (the driver is for CUDA {}, and NVRTC for {})", driver_version(),
                          major);
  }
  CUcontext context = nullptr;
  check(driver().cuDevicePrimaryCtxRetain(&context, handle_));
  return context;
}

CurrentContext::CurrentContext(CUcontext context) {
  check(driver().cuCtxGetCurrent(&previous_));
  if (previous_ == context) return;
  check(driver().cuCtxSetCurrent(context));
  has_switched_ = true;
}

CurrentContext::~CurrentContext() {
  if (has_switched_) driver().cuCtxSetCurrent(previous_);
}

void run_aside(const std::function<void(CUstream)>& work) {
  CUstream stream = nullptr;
  check(driver().cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  const std::unique_ptr<CUstream_st, CUresult (*)(CUstream)> owner(stream, driver().cuStreamDestroy);
  work(stream);
  check(driver().cuStreamSynchronize(stream));
}

}  // namespace fftune::tool::gpu
