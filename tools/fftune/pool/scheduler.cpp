#include "pool/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace fftune::tool {
namespace {

using OpenTasks = std::map<size_t, std::unique_ptr<Task>>;

/// A phase waits for its slowest compile and then for the GPU. With no task left to open, cores would stand idle.
/// Returns when to look again: meanwhile the GPU gets no new job, so looking may take only a small share of the time.
Clock::time_point look_ahead(Workers& workers, const OpenTasks& tasks) {
  constexpr std::chrono::milliseconds kLeastPause{100};
  constexpr int kPausePerLook = 20;
  const Clock::time_point began = Clock::now();
  for (const auto& [index, task] : tasks) {
    if (!workers.has_idle_compiler()) break;
    for (Program& program : task->likely_programs()) workers.compile_ahead(std::move(program));
  }
  const Clock::time_point ended = Clock::now();
  return ended + kLeastPause + kPausePerLook * (ended - began);
}

}  // namespace

void run_tasks(Workers& workers, size_t gpus, size_t most_per_gpu,
               const std::function<std::unique_ptr<Task>(size_t)>& start, const std::function<void(double)>& advanced) {
  OpenTasks open;
  size_t started = 0;
  const auto shares_gpu_with_next = [&](const auto& entry) { return entry.first % gpus == started % gpus; };
  Clock::time_point next_look;
  for (bool has_more = true; has_more || !open.empty();) {
    if (has_more && std::cmp_less(std::ranges::count_if(open, shares_gpu_with_next), most_per_gpu) &&
        workers.wants_programs()) {
      std::unique_ptr<Task> task = start(started);
      has_more = task != nullptr;
      if (task) open[started++] = std::move(task);
    }
    workers.step();
    std::erase_if(open, [](const auto& entry) { return !entry.second->advance(); });
    if (!has_more && Clock::now() > next_look) next_look = look_ahead(workers, open);
    double done = 0;
    for (const auto& [index, task] : open) done += task->problems_done();
    advanced(done);
  }
}

}  // namespace fftune::tool
