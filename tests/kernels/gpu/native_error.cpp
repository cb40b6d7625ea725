#include <nvrtc.h>

#include <fftune/host/workspace_tables.hpp>

#include "gpu_test.hpp"

namespace fftune::test {
namespace {

class CompiledCase {
 public:
  CompiledCase(const Case& test_case, unsigned sm) {
    const std::string name = "transform_kernel::kernel<" + template_arguments(test_case) + ">";
    const std::string source =
        std::string(test_case.config.problem.precision == plan::Precision::fp16 ? "#include <cuda_fp16.h>\n" : "") +
        "#include <fftune/fft.hpp>\n#include <support/transform_kernel.hpp>\nusing namespace fftune;\n";
    const std::string arch = "-arch=sm_" + std::to_string(sm / 10);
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
    cubin = text(raw, nvrtcGetCUBINSize, nvrtcGetCUBIN);
    kernel_name = lowered;
  }

  std::string cubin;
  std::string kernel_name;

 private:
  template <class GetSize, class Get>
  static std::string text(nvrtcProgram program, GetSize get_size, Get get) {
    std::size_t size = 0;
    get_size(program, &size);
    std::string result(size, '\0');
    get(program, result.data());
    return result;
  }
};

unsigned shared_bytes(const Case& test_case, const plan::Plan& plan) {
  const plan::Problem& problem = test_case.config.problem;
  const unsigned scratch = plan::shared_bytes_per_fft(problem, plan) * plan::ffts_per_block(test_case.config);
  const unsigned staged =
      rows_per_block(test_case) * plan::spectrum_length(problem) * 2 * plan::part_bytes(problem.precision);
  return test_case.form == Form::shared ? std::max(scratch, staged) : scratch;
}

}  // namespace

double native_error(const Case& test_case) {
  const plan::Problem& problem = test_case.config.problem;
  const bool alone = test_case.form == Form::thread;
  const plan::Plan plan =
      alone ? plan::single_thread_plan(plan::executed_size(problem)) : plan::select(test_case.config).plan;
  const unsigned rows = rows_per_block(test_case);
  const plan::BlockExtent block =
      alone ? plan::BlockExtent{rows} : test_case.config.block_dim.value_or({plan.threads, rows});

  const CompiledCase compiled(test_case, problem.sm);
  cudaLibrary_t raw = nullptr;
  check(cudaLibraryLoadData(&raw, compiled.cubin.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  const std::shared_ptr<CUlib_st> library(raw, cudaLibraryUnload);
  cudaKernel_t kernel = nullptr;
  check(cudaLibraryGetKernel(&kernel, raw, compiled.kernel_name.c_str()));

  const Signals signals(problem, kBlocks * rows, cufft_dft);
  const DeviceBytes input(signals.input());
  const DeviceBytes output(signals.poisoned_output());
  const DeviceBytes tables(host::workspace_tables(problem, plan));
  void* pointers[] = {input.data(), output.data(), tables.data()};
  void* arguments[] = {&pointers[0], &pointers[1], &pointers[2]};
  const unsigned bytes = shared_bytes(test_case, plan);
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes)));
  check(cudaLaunchKernel(kernel, kBlocks, {block.x, block.y, block.z}, arguments, bytes, nullptr));
  return signals.error(output.read());
}

}  // namespace fftune::test
