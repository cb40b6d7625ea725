// Runs requests on worker processes, and replaces those that crash or hang. All callbacks run on the caller's thread.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <map>

#include "sweep/worker_process.hpp"
#include "system/interrupts.hpp"

namespace fftune::tool {

using Clock = std::chrono::steady_clock;

struct WorkerOptions {
  std::vector<std::string> command;
  unsigned jobs = 1;  ///< workers that compile. One more has the GPU to itself
  Clock::duration compile_deadline = std::chrono::minutes(10);
  Clock::duration gpu_deadline = std::chrono::minutes(1);
};

/// fftune-worker from beside this executable. By default there is a job for each core that we may use.
WorkerOptions default_worker_options(std::optional<unsigned> jobs = std::nullopt);

struct Job {
  Request request;
  /// Never gets a `Stop`, which is thrown instead. Gets a `Fault` only if the request is to blame.
  std::function<void(const Reply&)> done;
  /// Lower goes first; equal ones keep their order.
  size_t priority = 0;
  /// Asked when the job's turn comes. If it says yes, the job is dropped.
  std::function<bool()> withdraw = [] { return false; };
};

class Workers {
 public:
  explicit Workers(WorkerOptions options);

  void submit(Job job);

  /// Starts what it can, waits a moment for replies, and hands them on. Throws if interrupted.
  void step();

  /// Steps until this request is answered.
  Reply call(Request request);

  /// Whether a compiler would soon have nothing to do.
  bool wants_programs() const { return compilers_.waiting.size() < compilers_.seats.size(); }

 private:
  /// A worker starts when its seat first has a job.
  struct Seat {
    std::optional<WorkerProcess> process;
    std::optional<Job> job;
    Clock::time_point deadline;
  };

  /// Seats that take their jobs from one queue.
  struct Lane {
    std::deque<Seat> seats;
    Clock::duration allowance;
    std::multimap<size_t, Job> waiting;
  };

  void start_jobs(Lane& lane) const;
  void finish(Seat& seat, const Reply& reply);
  void blame_once_gpu_is_well(Job job, const Fault& fault);

  HeldInterrupts interrupts_;
  std::vector<std::string> command_;
  Lane compilers_;
  Lane gpu_;
};

}  // namespace fftune::tool
