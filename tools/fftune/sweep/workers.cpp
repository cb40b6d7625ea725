#include "sweep/workers.hpp"

#include <poll.h>
#include <sched.h>

#include "system/locations.hpp"

namespace fftune::tool {
namespace {

bool takes_times(const Request& request) {
  return std::holds_alternative<TimingRequest>(request) || std::holds_alternative<BenchRequest>(request);
}

bool needs_gpu(const Request& request) {
  return takes_times(request) || std::holds_alternative<DeviceRequest>(request) ||
         std::holds_alternative<CheckupRequest>(request);
}

}  // namespace

WorkerOptions default_worker_options(std::optional<unsigned> jobs) {
  cpu_set_t cores;
  const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  return {.command = {executable_folder() / "fftune-worker"}, .jobs = jobs.value_or(count)};
}

Workers::Workers(WorkerOptions options)
    : options_(std::move(options)),
      cache_(options_.cache_limit),
      compilers_{std::deque<Seat>(options_.jobs), options_.compile_deadline, options_.command} {}

void Workers::submit(Job job) {
  Lane& lane = lane_for(job);
  const size_t priority = job.priority;
  lane.waiting.emplace(priority, std::move(job));
}

void Workers::step() {
  std::vector<Lane*> lanes{&compilers_};
  for (auto& [ordinal, lane] : gpus_) lanes.push_back(&lane);
  std::vector<Seat*> busy;
  std::vector<pollfd> descriptors;
  for (Lane* lane : lanes) {
    start_jobs(*lane);
    for (Seat& seat : lane->seats) {
      if (!seat.job) continue;
      busy.push_back(&seat);
      descriptors.push_back({seat.process->descriptor(), POLLIN, 0});
    }
  }
  constexpr std::chrono::milliseconds kMoment{100};
  if (!busy.empty()) poll(descriptors.data(), descriptors.size(), kMoment.count());
  throw_if_interrupted();

  // A long gap means that the sweep was suspended, which is no candidate's fault.
  const Clock::time_point now = Clock::now();
  const Clock::duration passed = std::min<Clock::duration>(now - std::exchange(last_step_, now), 5 * kMoment);
  for (size_t i = 0; i < busy.size(); ++i) {
    busy[i]->time_left -= passed;
    if (descriptors[i].revents != 0) {
      if (const std::optional<Reply> reply = busy[i]->process->receive()) finish(*busy[i], *reply);
    } else if (busy[i]->time_left < Clock::duration::zero()) {
      finish(*busy[i], Fault{Status::timeout, "it ran past the deadline"});
    }
  }
}

Reply Workers::call(Request request, unsigned gpu) {
  std::optional<Reply> answer;
  submit({.request = std::move(request), .done = [&](const Reply& reply) { answer = reply; }, .gpu = gpu});
  while (!answer) step();
  if (std::holds_alternative<CubinLost>(*answer)) throw lost_from_cache();
  return *answer;
}

Workers::Lane& Workers::lane_for(const Job& job) {
  if (!needs_gpu(job.request)) return compilers_;
  if (!gpus_.contains(job.gpu)) {
    Lane lane{std::deque<Seat>(1), options_.gpu_deadline, options_.command, GpuWatch(job.gpu)};
    lane.command.push_back(fmt::format("{}{}", kGpuArgument, job.gpu));
    gpus_.emplace(job.gpu, std::move(lane));
  }
  return gpus_.at(job.gpu);
}

void Workers::start_jobs(Lane& lane) {
  for (Seat& seat : lane.seats) {
    while (!seat.job && !lane.waiting.empty()) {
      if (const Job& next = lane.waiting.begin()->second; takes_times(next.request) && lane.watch->is_due()) {
        put_first({.request = CheckupRequest{}, .done = [](const Reply&) {}, .gpu = next.gpu});
      }
      Job job = std::move(lane.waiting.extract(lane.waiting.begin()).mapped());
      if (job.withdraw()) continue;
      if (std::holds_alternative<Program>(job.request)) cache_.tend();
      if (!seat.process) seat.process.emplace(lane.command);
      seat.process->send(job.request);
      seat.job = std::move(job);
      seat.time_left = lane.allowance;
    }
  }
}

void Workers::put_first(Job job) {
  auto& waiting = lane_for(job).waiting;
  waiting.emplace_hint(waiting.begin(), 0, std::move(job));
}

void Workers::finish(Seat& seat, const Reply& reply) {
  Job job = *std::exchange(seat.job, std::nullopt);
  if (const auto* stop = std::get_if<Stop>(&reply)) throw Error(stop->code, stop->message);
  if (const auto* device = std::get_if<Device>(&reply)) lane_for(job).watch->take(*device);
  if (const auto* checkup = std::get_if<Checkup>(&reply)) lane_for(job).watch->take(*checkup);
  const auto* fault = std::get_if<Fault>(&reply);
  if (fault == nullptr) return job.done(reply);

  seat.process.reset();
  if (std::holds_alternative<Program>(job.request)) return job.done(reply);
  if (takes_times(job.request)) return blame_once_gpu_is_well(std::move(job), *fault);
  if (needs_gpu(job.request)) throw bad_environment("GPU {} cannot even copy memory ({})", job.gpu, fault->message);
  throw bad_environment("{} does not start ({})", options_.command.front(), fault->message);
}

/// If the new worker fails too, the GPU is lost: the sweep stops, and the candidate stays pending.
void Workers::blame_once_gpu_is_well(Job job, const Fault& fault) {
  const auto blame = [done = std::move(job.done), fault](const Reply&) { done(fault); };
  put_first({.request = DeviceRequest{}, .done = blame, .gpu = job.gpu});
}

}  // namespace fftune::tool
