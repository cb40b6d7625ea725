#include "pool/workers.hpp"

#include <poll.h>
#include <sched.h>

#include "pool/machine_faults.hpp"
#include "system/locations.hpp"
#include "system/text.hpp"

namespace fftune::tool {
namespace {

bool takes_times(const Request& request) {
  return std::holds_alternative<TimingRequest>(request) || std::holds_alternative<BenchRequest>(request);
}

bool needs_gpu(const Request& request) {
  return takes_times(request) || std::holds_alternative<DeviceRequest>(request) ||
         std::holds_alternative<CheckupRequest>(request);
}

/// A library that cannot be mapped, or a driver that cannot reserve its addresses, does not name the limit.
std::string with_tight_limit(const std::string& message) {
  const std::optional<std::string> limit = tight_limit(read_memory_limits());
  return limit ? fmt::format("{}; {}", message, *limit) : message;
}

}  // namespace

WorkerOptions default_worker_options(std::optional<unsigned> jobs) {
  cpu_set_t cores;
  const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  return {.command = {executable_folder() / "fftune-worker"}, .jobs = jobs.value_or(count)};
}

Workers::Workers(WorkerOptions options, Listener listener)
    : options_(std::move(options)),
      listener_(std::move(listener)),
      cache_(options_.cache_limit),
      compilers_{std::deque<Worker>(options_.jobs), options_.compile_deadline, options_.command} {}

void Workers::submit(Job job) {
  if (const auto* program = std::get_if<Program>(&job.request); program != nullptr && !guesses_.empty()) {
    const auto ahead = std::ranges::find(compilers_.workers, hash_of(*program, {}), &Worker::guess);
    if (ahead != compilers_.workers.end()) {
      ahead->job = std::move(job);
      ahead->guess.reset();
      return;
    }
  }
  Queue& queue = queue_for(job);
  const size_t priority = job.priority;
  queue.waiting.emplace(priority, std::move(job));
}

void Workers::compile_ahead(Program program) {
  const std::uint64_t hash = hash_of(program, {});
  if (!has_idle_compiler() || !guesses_.insert(hash).second) return;
  Worker& idle = *std::ranges::find_if(compilers_.workers, [](const Worker& worker) { return !worker.job; });
  start(compilers_, idle, {.request = std::move(program)});
  idle.guess = hash;
}

bool Workers::has_idle_compiler() const {
  return compilers_.waiting.size() < idle_compilers();
}

size_t Workers::idle_compilers() const {
  return std::ranges::count_if(compilers_.workers, [](const Worker& worker) { return !worker.job; });
}

void Workers::step() {
  make_room_for_compiles();
  std::vector<Queue*> queues{&compilers_};
  for (auto& [ordinal, queue] : gpus_) queues.push_back(&queue);
  std::vector<Worker*> busy;
  std::vector<pollfd> descriptors;
  for (Queue* queue : queues) {
    start_jobs(*queue);
    for (Worker& worker : queue->workers) {
      if (!worker.job) continue;
      busy.push_back(&worker);
      descriptors.push_back({worker.process->descriptor(), POLLIN, 0});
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
    } else if (busy[i]->job->can_be_abandoned && busy[i]->job->withdraw()) {
      busy[i]->end();
    } else if (busy[i]->time_left < Clock::duration::zero()) {
      finish(*busy[i], Fault{Status::timeout, "it ran past the deadline"});
    }
  }
}

Reply Workers::call(Request request, unsigned gpu) {
  std::optional<Reply> answer;
  submit({.request = std::move(request),
          .done = [&](const Reply& reply) { answer = reply; },
          .gpu = gpu,
          .reports_missing_header = true});
  while (!answer) step();
  if (std::holds_alternative<CubinLost>(*answer)) throw lost_from_cache();
  return *answer;
}

Workers::Queue& Workers::queue_for(const Job& job) {
  if (!needs_gpu(job.request)) return compilers_;
  if (!gpus_.contains(job.gpu)) {
    Queue queue{std::deque<Worker>(1), options_.gpu_deadline, options_.command, GpuWatch(job.gpu, listener_)};
    queue.command.push_back(fmt::format("{}{}", kGpuArgument, job.gpu));
    gpus_.emplace(job.gpu, std::move(queue));
  }
  return gpus_.at(job.gpu);
}

void Workers::start_jobs(Queue& queue) {
  for (Worker& worker : queue.workers) {
    while (!worker.job && !queue.waiting.empty()) {
      if (const Job& next = queue.waiting.begin()->second; takes_times(next.request) && queue.watch->is_due()) {
        put_first({.request = CheckupRequest{}, .done = [](const Reply&) {}, .gpu = next.gpu});
      }
      Job job = std::move(queue.waiting.extract(queue.waiting.begin()).mapped());
      if (!job.withdraw()) start(queue, worker, std::move(job));
    }
  }
}

void Workers::start(Queue& queue, Worker& worker, Job job) {
  if (std::holds_alternative<Program>(job.request)) cache_.tend();
  if (!worker.process) worker.process.emplace(queue.command);
  worker.process->send(job.request);
  worker.job = std::move(job);
  worker.time_left = queue.allowance;
}

/// Ends the latest guesses, which have the least work to lose.
void Workers::make_room_for_compiles() {
  while (compilers_.waiting.size() > idle_compilers()) {
    const auto youth = [](const Worker& worker) { return std::pair(worker.guess.has_value(), worker.time_left); };
    Worker& latest = *std::ranges::max_element(compilers_.workers, {}, youth);
    if (!latest.guess) return;
    guesses_.erase(*latest.guess);
    latest.end();
  }
}

void Workers::put_first(Job job) {
  auto& waiting = queue_for(job).waiting;
  waiting.emplace_hint(waiting.begin(), 0, std::move(job));
}

void Workers::finish(Worker& worker, const Reply& reply) {
  if (worker.guess) {
    if (!std::holds_alternative<Binary>(reply)) worker.process.reset();
    worker.job.reset();
    worker.guess.reset();
    return;
  }
  Job job = *std::exchange(worker.job, std::nullopt);
  if (const auto* stop = std::get_if<Stop>(&reply)) {
    throw Error(stop->code, stop->code == ExitCode::environment ? with_tight_limit(stop->message) : stop->message);
  }
  if (const auto* device = std::get_if<Device>(&reply)) queue_for(job).watch->take(*device);
  if (const auto* checkup = std::get_if<Checkup>(&reply)) queue_for(job).watch->take(*checkup);
  if (const auto* failure = std::get_if<CompileFailure>(&reply)) return blame_unless_machine_failed(job, *failure);
  const auto* fault = std::get_if<Fault>(&reply);
  if (fault == nullptr) return job.done(reply);

  worker.process.reset();
  if (std::holds_alternative<Program>(job.request)) return blame_once_compiler_fails_again(std::move(job), *fault);
  if (takes_times(job.request)) return blame_once_gpu_is_well(std::move(job), *fault);
  if (needs_gpu(job.request)) throw bad_environment("GPU {} cannot even copy memory ({})", job.gpu, fault->message);
  throw bad_environment("{} does not start ({})", options_.command.front(), with_tight_limit(fault->message));
}

void Workers::blame_unless_machine_failed(const Job& job, const CompileFailure& failure) {
  if (const auto cause = machine_fault_in(failure.log, read_memory_limits())) throw bad_environment("{}", *cause);
  if (const auto line = missing_header_in(failure.log); line && !job.reports_missing_header) {
    throw bad_environment("a header is missing ({}); restore it, and run this again", printable(*line));
  }
  job.done(failure);
}

/// A compiler that cannot allocate may abort, fault or hang, and leaves no word of why.
void Workers::blame_once_compiler_fails_again(Job job, const Fault& fault) {
  if (const auto limit = tight_limit(read_memory_limits())) {
    throw bad_environment("the compiler failed ({}), likely for lack of memory; {}, so raise that", fault.message,
                          *limit);
  }
  if (fault.status == Status::timeout || std::exchange(job.has_crashed_compiler, true)) return job.done(fault);
  put_first(std::move(job));
}

/// If the new worker fails too, the GPU is lost: the sweep stops, and the candidate stays pending.
void Workers::blame_once_gpu_is_well(Job job, const Fault& fault) {
  const auto blame = [done = std::move(job.done), fault](const Reply&) { done(fault); };
  put_first({.request = DeviceRequest{}, .done = blame, .gpu = job.gpu});
}

}  // namespace fftune::tool
