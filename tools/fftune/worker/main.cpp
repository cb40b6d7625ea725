// fftune-worker: compiles, verifies and times for fftune, which replaces it when a kernel brings it down.

#include <malloc.h>
#include <sys/resource.h>

#include "worker/compile.hpp"
#include "worker/gpu/bench.hpp"
#include "worker/gpu/trial.hpp"
#include "worker/gpu/user_trials.hpp"
#include "worker/serve.hpp"

namespace fftune::tool {
namespace {

class Worker {
 public:
  Reply operator()(const CompilerRequest&) const { return describe_compiler(); }

  Reply operator()(const Program& program) const {
    // Compiling fills every core, and must not hold up the worker that feeds the GPU.
    constexpr int kBackground = 3;
    setpriority(PRIO_PROCESS, 0, kBackground);
    // Otherwise the heap shrinks after each pass of the compiler, and the next one faults the same pages in again.
    constexpr int kKeptBytes = 1 << 30;
    mallopt(M_TRIM_THRESHOLD, kKeptBytes);
    mallopt(M_MMAP_THRESHOLD, kKeptBytes / 32);
    return compile(program);
  }

  Reply operator()(const DeviceRequest&) { return workbench().describe(); }

  Reply operator()(const TimingRequest& request) {
    gpu::Modules modules;
    Timings timings;
    for (const Launch& launch : request.launches) {
      timings.each.push_back(request.user ? user_trials(request).measure(modules, launch)
                                          : measure(gpu::Trial(workbench(), modules, request.problem, launch)));
    }
    return timings;
  }

  Reply operator()(const BenchRequest& request) { return gpu::run_bench(workbench(), request); }

 private:
  static Timing measure(gpu::Trial trial) {
    Timing timing = trial.verify();
    if (timing.status == Status::ok) timing.time_ns = trial.time_ns();
    return timing;
  }

  /// A worker that only compiles never touches the GPU.
  gpu::Workbench& workbench() { return workbench_ ? *workbench_ : workbench_.emplace(); }

  /// A sweep has one user's kernel at most, so the first setup serves all requests.
  const gpu::UserTrials& user_trials(const TimingRequest& request) {
    return user_trials_ ? *user_trials_ : user_trials_.emplace(workbench(), request.problem, *request.user);
  }

  std::optional<gpu::Workbench> workbench_;
  std::optional<gpu::UserTrials> user_trials_;
};

}  // namespace
}  // namespace fftune::tool

int main() {
  using namespace fftune::tool;
  Worker worker;
  return serve([&](const Request& request) { return std::visit(worker, request); });
}
