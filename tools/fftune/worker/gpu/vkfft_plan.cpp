#include "worker/gpu/vkfft_plan.hpp"

#include <fmt/format.h>

#include <future>

#include "system/error.hpp"
#include "worker/gpu/vkfft.hpp"

namespace fftune::tool::gpu {
namespace {

/// Zero leaves a choice to VkFFT.
struct Tuning {
  bool twiddle_table = false;
  unsigned threads = 0;
  unsigned coalesced_bytes = 0;
};

std::vector<Tuning> tunings(Precision precision) {
  std::vector<Tuning> list{{}, {.threads = 256}, {.coalesced_bytes = 64}};
  // In double it always uses a table.
  if (precision == Precision::fp32) list.push_back({.twiddle_table = true});
  return list;
}

void check_vkfft(VkFFTResult result) {
  if (result != VKFFT_SUCCESS) throw KernelFault(fmt::format("it reports error {}", static_cast<int>(result)));
}

class VkfftPlan final : public PeerPlan {
 public:
  VkfftPlan(const VisibleGpu& gpu, const Problem& problem, std::uint64_t batch, const Tuning& tuning)
      : is_inverse_(problem.direction == fft_direction::inverse),
        is_c2r_(problem.type == fft_type::c2r),
        device_(gpu.handle()) {
    // A new thread has no context until it asks for one.
    const CurrentContext context(gpu.retain_context());
    VkFFTConfiguration config{};
    config.device = &device_;
    config.FFTdim = 1;
    config.size[0] = problem.size;
    config.numberBatches = batch;
    config.doublePrecision = problem.precision == Precision::fp64;
    config.performR2C = plan::is_real(problem);
    config.makeForwardPlanOnly = !is_inverse_;
    config.makeInversePlanOnly = is_inverse_;
    config.buffer = &main_buffer_;
    config.isInputFormatted = 1;
    config.inputBuffer = &formatted_buffer_;
    config.inputBufferStride[0] = problem.size;
    config.inverseReturnToInputBuffer = is_c2r_;
    config.useLUT = tuning.twiddle_table;
    config.aimThreads = tuning.threads;
    config.coalescedMemory = tuning.coalesced_bytes;
    check_vkfft(initializeVkFFT(&application_, config));
  }

  ~VkfftPlan() override { deleteVkFFT(&application_); }

  void execute(const Buffer& input, const Buffer& output) override {
    formatted_buffer_ = (is_c2r_ ? output : input).data();
    main_buffer_ = (is_c2r_ ? input : output).data();
    VkFFTLaunchParams launch{};
    check_vkfft(VkFFTAppend(&application_, is_inverse_ ? 1 : -1, &launch));
  }

 private:
  bool is_inverse_;
  bool is_c2r_;
  // VkFFT keeps the addresses of these three, and reads the buffers' at each launch.
  CUdevice device_;
  void* main_buffer_ = nullptr;
  void* formatted_buffer_ = nullptr;  ///< the reals, or a complex transform's input
  VkFFTApplication application_{};
};

}  // namespace

std::optional<std::string> vkfft_version() {
  const int version = VkFFTGetVersion();
  return fmt::format("{}.{}.{}", version / 10000, version / 100 % 100, version % 100);
}

VkfftPlans vkfft_plans(const VisibleGpu& gpu, const Problem& problem, std::uint64_t batch) {
  if (problem.layout != complex_layout::natural || problem.precision == Precision::fp16) return {};
  // Each plan compiles its kernels, and the GPU is idle meanwhile.
  std::vector<std::future<std::unique_ptr<VkfftPlan>>> pending;
  for (const Tuning& tuning : tunings(problem.precision)) {
    pending.push_back(
        std::async(std::launch::async, [=] { return std::make_unique<VkfftPlan>(gpu, problem, batch, tuning); }));
  }
  VkfftPlans plans;
  for (auto& plan : pending) {
    try {
      plans.working.push_back(plan.get());
    } catch (const std::exception& error) {
      plans.failure = error.what();
    }
  }
  return plans;
}

}  // namespace fftune::tool::gpu
