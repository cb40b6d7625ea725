#include "runtime/driver.hpp"

#include "system/error.hpp"
#include "system/shared_library.hpp"

namespace fftune::tool::gpu {
namespace {

Error no_driver() {
  return bad_environment("there is no usable GPU (the driver is missing, or older than CUDA 12)");
}

void* entry_to_driver() {
  try {
    return SharedLibrary({"libcuda.so.1"}).address("cuGetProcAddress_v2");
  } catch (const Error&) {
    throw no_driver();
  }
}

}  // namespace

void* driver_function(const char* name) {
  constexpr int kCuda12 = 12000;
  static const auto get_address = reinterpret_cast<decltype(cuGetProcAddress)*>(entry_to_driver());
  void* address = nullptr;
  get_address(name, &address, kCuda12, CU_GET_PROC_ADDRESS_LEGACY_STREAM, nullptr);
  return address != nullptr ? address : throw no_driver();
}

const Driver& driver() {
  static const Driver functions;
  return functions;
}

std::string describe_result(CUresult result) {
  const char* text = nullptr;
  driver().cuGetErrorString(result, &text);
  return text != nullptr ? text : fmt::format("error {}", static_cast<int>(result));
}

void check(CUresult result) {
  constexpr int kTensorMemoryLeak = 721;  // named from CUDA 12.8 on
  switch (static_cast<int>(result)) {
    case CUDA_SUCCESS:
      return;
    case CUDA_ERROR_INVALID_VALUE:
    case CUDA_ERROR_INVALID_CLUSTER_SIZE:
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES:
    case CUDA_ERROR_LAUNCH_TIMEOUT:
    case CUDA_ERROR_LAUNCH_FAILED:
    case CUDA_ERROR_ASSERT:
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
    case CUDA_ERROR_ILLEGAL_ADDRESS:
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
    case CUDA_ERROR_MISALIGNED_ADDRESS:
    case CUDA_ERROR_INVALID_ADDRESS_SPACE:
    case CUDA_ERROR_INVALID_PC:
    case kTensorMemoryLeak:
      throw KernelFault(describe_result(result));
    default:
      throw bad_environment("the GPU failed: {}", describe_result(result));
  }
}

}  // namespace fftune::tool::gpu
