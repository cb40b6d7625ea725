#include "run_time_module.hpp"

#include "gpu/gpu_test.hpp"

namespace fftune::test {
namespace {

template <class T>
T read_global(cudaLibrary_t library, const char* name) {
  void* address = nullptr;
  T value;
  check(cudaLibraryGetGlobal(&address, nullptr, library, name));
  check(cudaMemcpy(&value, address, sizeof(T), cudaMemcpyDeviceToHost));
  return value;
}

}  // namespace

RunTimeModule::RunTimeModule(const std::string& source, const std::string& kernel, unsigned sm,
                             std::vector<std::string> options) {
  const std::string checkout = "-I" SOURCE_DIR;
  const std::string toolkit = "-I" CUDA_INCLUDE;
  options.insert(options.end(), {"--ptxas-options=-v", checkout + "/kernels/compat", checkout + "/tests/kernels",
                                 toolkit, toolkit + "/cccl"});
  // A hit in the driver's cache would come without ptxas's report.
  if (CUDART_VERSION >= 12090) options.emplace_back("--no-cache");
  compiled_ = compile(source, kernel, sm, std::move(options));
}

unsigned RunTimeModule::registers() const {
  const std::string before = "Used ";
  const std::size_t at = compiled_.log.find(before, compiled_.log.find(compiled_.symbol));
  if (at == std::string::npos) throw std::runtime_error("ptxas gave no report: " + compiled_.log);
  return std::stoi(compiled_.log.substr(at + before.size()));
}

void RunTimeModule::launch(unsigned blocks, std::vector<void*> pointers) const {
  cudaLibrary_t raw = nullptr;
  check(cudaLibraryLoadData(&raw, compiled_.cubin.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  const std::shared_ptr<CUlib_st> library(raw, cudaLibraryUnload);
  cudaKernel_t kernel = nullptr;
  check(cudaLibraryGetKernel(&kernel, raw, compiled_.symbol.c_str()));
  std::vector<void*> arguments;
  arguments.reserve(pointers.size());
  for (void*& pointer : pointers) arguments.push_back(&pointer);
  const auto bytes = read_global<unsigned>(raw, "shared_bytes");
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes)));
  check(cudaLaunchKernel(kernel, blocks, read_global<dim3>(raw, "block"), arguments.data(), bytes, nullptr));
  check(cudaDeviceSynchronize());
}

}  // namespace fftune::test
