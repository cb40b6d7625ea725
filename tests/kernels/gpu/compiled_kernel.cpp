#include "compiled_kernel.hpp"

#include "compilation.hpp"
#include "gpu_test.hpp"

namespace fftune::test {

CompiledKernel::CompiledKernel(std::string source, const std::string& name, const plan::Problem& problem) {
  if (problem.precision == plan::Precision::fp16) source.insert(0, "#include <cuda_fp16.h>\n");
  const Compilation compiled = compile(
      source, name, problem.sm, {"-DFFTUNE_NO_DATABASE", "-I" KERNEL_INCLUDE, "-I" TEST_INCLUDE, "-I" CUDA_INCLUDE});
  cudaLibrary_t library = nullptr;
  check(cudaLibraryLoadData(&library, compiled.cubin.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  library_.reset(library, cudaLibraryUnload);
  check(cudaLibraryGetKernel(&kernel_, library, compiled.symbol.c_str()));
}

}  // namespace fftune::test
