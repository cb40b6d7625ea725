#include "sweep/workers.hpp"

#include <poll.h>
#include <sched.h>

#include "system/locations.hpp"

namespace fftune::tool {
namespace {

bool needs_gpu(const Request& request) {
  return !std::holds_alternative<CompilerRequest>(request) && !std::holds_alternative<Program>(request);
}

}  // namespace

WorkerOptions default_worker_options(std::optional<unsigned> jobs) {
  cpu_set_t cores;
  const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  return {.command = {executable_folder() / "fftune-worker"}, .jobs = jobs.value_or(count)};
}

Workers::Workers(WorkerOptions options)
    : command_(std::move(options.command)),
      compilers_{std::deque<Seat>(options.jobs), options.compile_deadline},
      gpu_{std::deque<Seat>(1), options.gpu_deadline} {}

void Workers::submit(Job job) {
  Lane& lane = needs_gpu(job.request) ? gpu_ : compilers_;
  const size_t priority = job.priority;
  lane.waiting.emplace(priority, std::move(job));
}

void Workers::step() {
  std::vector<Seat*> busy;
  std::vector<pollfd> descriptors;
  for (Lane* lane : {&compilers_, &gpu_}) {
    start_jobs(*lane);
    for (Seat& seat : lane->seats) {
      if (!seat.job) continue;
      busy.push_back(&seat);
      descriptors.push_back({seat.process->descriptor(), POLLIN, 0});
    }
  }
  constexpr int kMomentMs = 100;
  if (!busy.empty()) poll(descriptors.data(), descriptors.size(), kMomentMs);
  throw_if_interrupted();

  const Clock::time_point now = Clock::now();
  for (size_t i = 0; i < busy.size(); ++i) {
    if (descriptors[i].revents != 0) {
      if (const std::optional<Reply> reply = busy[i]->process->receive()) finish(*busy[i], *reply);
    } else if (now > busy[i]->deadline) {
      finish(*busy[i], Fault{Status::timeout, "it ran past the deadline"});
    }
  }
}

Reply Workers::call(Request request) {
  std::optional<Reply> answer;
  submit({std::move(request), [&](const Reply& reply) { answer = reply; }});
  while (!answer) step();
  return *answer;
}

void Workers::start_jobs(Lane& lane) const {
  for (Seat& seat : lane.seats) {
    while (!seat.job && !lane.waiting.empty()) {
      Job job = std::move(lane.waiting.extract(lane.waiting.begin()).mapped());
      if (job.withdraw()) continue;
      if (!seat.process) seat.process.emplace(command_);
      seat.process->send(job.request);
      seat.job = std::move(job);
      seat.deadline = Clock::now() + lane.allowance;
    }
  }
}

void Workers::finish(Seat& seat, const Reply& reply) {
  Job job = *std::exchange(seat.job, std::nullopt);
  if (const auto* stop = std::get_if<Stop>(&reply)) throw Error(stop->code, stop->message);
  const auto* fault = std::get_if<Fault>(&reply);
  if (fault == nullptr) return job.done(reply);

  seat.process.reset();
  if (std::holds_alternative<CompilerRequest>(job.request)) {
    throw bad_environment("{} does not start ({})", command_.front(), fault->message);
  }
  if (std::holds_alternative<DeviceRequest>(job.request)) {
    throw bad_environment("the GPU cannot even copy memory ({})", fault->message);
  }
  if (!needs_gpu(job.request)) return job.done(reply);
  blame_once_gpu_is_well(std::move(job), *fault);
}

/// If the new worker fails too, the GPU is lost: the sweep stops, and the candidate stays pending.
void Workers::blame_once_gpu_is_well(Job job, const Fault& fault) {
  const auto blame = [done = std::move(job.done), fault](const Reply&) { done(fault); };
  gpu_.waiting.emplace_hint(gpu_.waiting.begin(), 0, Job{DeviceRequest{}, blame});
}

}  // namespace fftune::tool
