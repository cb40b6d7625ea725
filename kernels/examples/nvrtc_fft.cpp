// Compiles an FFT at run time, for a size from the command line and the GPU at hand.
//
//   nvrtc_fft kernels/include 1080
//
// The host calls the same selection as the compiler to learn the launch, and pins its answer in the kernel.
#include <nvrtc.h>

#include <string>

#include <fftune/host/workspace.hpp>

#include "example.hpp"

namespace {

namespace plan = fftune::plan;

constexpr const char* kSource = R"(
#include <fftune/fft.hpp>
using namespace fftune;
using FFT = decltype(Size<SIZE>() + Direction<fft_direction::forward>() + Implementation<ID>() + SM<ARCH>() + Block());

extern "C" __global__ void __launch_bounds__(FFT::max_threads_per_block)
    transform(FFT::value_type* data, FFT::workspace_type workspace) {
  extern __shared__ __align__(16) unsigned char scratch[];
  FFT::value_type values[FFT::storage_size];
  FFT::load(values, data);
  FFT().execute(values, scratch, workspace);
  FFT::store(values, data);
})";

std::string compile(const std::vector<std::string>& options) {
  std::vector<const char*> pointers(options.size());
  for (std::size_t i = 0; i < options.size(); ++i) pointers[i] = options[i].c_str();
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, kSource, "transform.cu", 0, nullptr, nullptr);
  std::size_t size = 0;
  if (nvrtcCompileProgram(program, static_cast<int>(pointers.size()), pointers.data()) != NVRTC_SUCCESS) {
    nvrtcGetProgramLogSize(program, &size);
    std::string log(size, '\0');
    nvrtcGetProgramLog(program, log.data());
    std::fputs(log.c_str(), stderr);
    std::exit(EXIT_FAILURE);
  }
  nvrtcGetCUBINSize(program, &size);
  std::string cubin(size, '\0');
  nvrtcGetCUBIN(program, cubin.data());
  nvrtcDestroyProgram(&program);
  return cubin;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: nvrtc_fft INCLUDE_FOLDER SIZE\n", stderr);
    return 2;
  }
  example::require_gpu();
  cudaDeviceProp gpu{};
  example::check(cudaGetDeviceProperties(&gpu, 0));

  plan::Config config;
  plan::Problem& problem = config.problem;
  problem.size = static_cast<unsigned>(std::strtoul(argv[2], nullptr, 10));
  problem.sm = 100 * gpu.major + 10 * gpu.minor;
  const plan::Selection selection = plan::select(config);
  if (selection.refusal) {
    std::fprintf(stderr, "size %s is unsupported: `fftune explain %s` says why\n", argv[2], argv[2]);
    return EXIT_FAILURE;
  }

  const std::string cubin =
      compile({"-std=c++17", "-arch=sm_" + std::to_string(problem.sm / 10), std::string("-I") + argv[1],
               "-DSIZE=" + std::to_string(problem.size), "-DARCH=" + std::to_string(problem.sm),
               "-DID=" + std::to_string(plan::encode(selection.plan))});
  cudaLibrary_t library = nullptr;
  cudaKernel_t kernel = nullptr;
  example::check(cudaLibraryLoadData(&library, cubin.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  example::check(cudaLibraryGetKernel(&kernel, library, "transform"));

  const fftune::Workspace workspace(problem, selection.plan, nullptr);
  const example::Signal signal = example::random_signal(problem.size);
  const example::DeviceArray data(signal);

  void* pointer = data.as<void>();
  fftune::device::WorkspaceView view = workspace;
  void* arguments[] = {&pointer, &view};
  const plan::Shape shape = plan::shape(problem, selection.plan);
  example::check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                      static_cast<int>(shape.shared_bytes_per_fft)));
  example::check(cudaLaunchKernel(kernel, 1, shape.threads_per_fft, arguments, shape.shared_bytes_per_fft, nullptr));
  const example::Signal spectrum = data.read();
  example::check(cudaLibraryUnload(library));
  return example::verdict(spectrum, example::dft(signal, problem.size, problem.size));
}
