#include "pool/scheduler.hpp"

namespace fftune::tool {
namespace {

/// A phase waits for its slowest compile and then for the GPU. With no task left to open, cores would stand idle.
/// Returns when to look again: meanwhile the GPU gets no new job, so looking may take only a small share of the time.
Clock::time_point look_ahead(Workers& workers, const std::vector<std::unique_ptr<Task>>& tasks) {
  constexpr std::chrono::milliseconds kLeastPause{100};
  constexpr int kPausePerLook = 20;
  const Clock::time_point began = Clock::now();
  for (const auto& task : tasks) {
    if (!workers.has_idle_compiler()) break;
    for (Program& program : task->likely_programs()) workers.compile_ahead(std::move(program));
  }
  const Clock::time_point ended = Clock::now();
  return ended + kLeastPause + kPausePerLook * (ended - began);
}

}  // namespace

void run_tasks(Workers& workers, size_t gpus, const std::function<std::unique_ptr<Task>(size_t)>& start,
               const std::function<void(double)>& advanced) {
  // Where all is cached, nothing waits for a compiler, and every task would be opened at once.
  constexpr size_t kMostOpenPerGpu = 16;
  std::vector<std::unique_ptr<Task>> open;
  size_t started = 0;
  Clock::time_point next_look;
  for (bool has_more = true; has_more || !open.empty();) {
    if (has_more && open.size() < kMostOpenPerGpu * gpus && workers.wants_programs()) {
      has_more = open.emplace_back(start(started++)) != nullptr;
    }
    workers.step();
    std::erase_if(open, [](const std::unique_ptr<Task>& task) { return !task || !task->advance(); });
    if (!has_more && Clock::now() > next_look) next_look = look_ahead(workers, open);
    double done = 0;
    for (const auto& task : open) done += task->problems_done();
    advanced(done);
  }
}

}  // namespace fftune::tool
