#include <fftune/host/workspace_tables.hpp>

#include "compiled_kernel.hpp"
#include "gpu_test.hpp"

namespace fftune::test {
namespace {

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

  const CompiledKernel compiled(
      "#include <fftune/fft.hpp>\n#include <support/transform_kernel.hpp>\nusing namespace fftune;\n",
      "transform_kernel::kernel<" + template_arguments(test_case) + ">", problem);
  const cudaKernel_t kernel = compiled.get();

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
