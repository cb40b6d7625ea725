#include "pool/scheduler.hpp"

namespace fftune::tool {
namespace {

/// While the tasks are asked, the GPU gets no new job.
constexpr std::chrono::milliseconds kBetweenLooks{150};

/// A phase waits for its slowest compile and then for the GPU. With no task left to open, cores would stand idle.
void look_ahead(Workers& workers, const std::vector<std::unique_ptr<Task>>& tasks) {
  for (const auto& task : tasks) {
    if (!workers.has_idle_compiler()) return;
    for (Program& program : task->likely_programs()) workers.compile_ahead(std::move(program));
  }
}

}  // namespace

void run_tasks(Workers& workers, size_t gpus, const std::function<std::unique_ptr<Task>(size_t)>& start,
               const std::function<void(double)>& advanced) {
  // Where all is cached, nothing waits for a compiler, and every task would be opened at once.
  constexpr size_t kMostOpenPerGpu = 16;
  std::vector<std::unique_ptr<Task>> open;
  size_t started = 0;
  Clock::time_point looked_ahead;
  for (bool has_more = true; has_more || !open.empty();) {
    if (has_more && open.size() < kMostOpenPerGpu * gpus && workers.wants_programs()) {
      has_more = open.emplace_back(start(started++)) != nullptr;
    }
    workers.step();
    std::erase_if(open, [](const std::unique_ptr<Task>& task) { return !task || !task->advance(); });
    if (!has_more && Clock::now() > looked_ahead + kBetweenLooks) {
      look_ahead(workers, open);
      looked_ahead = Clock::now();
    }
    double done = 0;
    for (const auto& task : open) done += task->problems_done();
    advanced(done);
  }
}

}  // namespace fftune::tool
