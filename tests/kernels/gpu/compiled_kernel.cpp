#include "compiled_kernel.hpp"

#include <nvrtc.h>

#include "gpu_test.hpp"

namespace fftune::test {
namespace {

template <class GetSize, class Get>
std::string text(nvrtcProgram program, GetSize get_size, Get get) {
  std::size_t size = 0;
  get_size(program, &size);
  std::string result(size, '\0');
  get(program, result.data());
  return result;
}

}  // namespace

CompiledKernel::CompiledKernel(std::string source, const std::string& name, const plan::Problem& problem) {
  if (problem.precision == plan::Precision::fp16) source.insert(0, "#include <cuda_fp16.h>\n");
  const std::string arch = "-arch=sm_" + std::to_string(problem.sm / 10);
  const char* const options[] = {arch.c_str(),        "-std=c++17",      "-DFFTUNE_NO_DATABASE",
                                 "-I" KERNEL_INCLUDE, "-I" TEST_INCLUDE, "-I" CUDA_INCLUDE};
  nvrtcProgram raw = nullptr;
  nvrtcCreateProgram(&raw, source.c_str(), "case.cu", 0, nullptr, nullptr);
  const std::shared_ptr<_nvrtcProgram> program(raw, [](nvrtcProgram owned) { nvrtcDestroyProgram(&owned); });
  nvrtcAddNameExpression(raw, name.c_str());
  const nvrtcResult result = nvrtcCompileProgram(raw, std::size(options), options);
  const std::string log = text(raw, nvrtcGetProgramLogSize, nvrtcGetProgramLog);
  if (result != NVRTC_SUCCESS || log.find("warning") != std::string::npos) throw std::runtime_error(log);
  const char* lowered = nullptr;
  nvrtcGetLoweredName(raw, name.c_str(), &lowered);

  const std::string cubin = text(raw, nvrtcGetCUBINSize, nvrtcGetCUBIN);
  cudaLibrary_t library = nullptr;
  check(cudaLibraryLoadData(&library, cubin.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  library_.reset(library, cudaLibraryUnload);
  check(cudaLibraryGetKernel(&kernel_, library, lowered));
}

}  // namespace fftune::test
