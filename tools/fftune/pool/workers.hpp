// Runs requests on worker processes, and replaces those that crash or hang. All callbacks run on the caller's thread.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <map>
#include <set>

#include "pool/cache_keeper.hpp"
#include "pool/gpu_watch.hpp"
#include "pool/worker_process.hpp"
#include "system/interrupts.hpp"

namespace fftune::tool {

using Clock = std::chrono::steady_clock;

struct WorkerOptions {
  std::vector<std::string> command;
  unsigned jobs = 1;  ///< workers that compile. One more has each GPU to itself
  Clock::duration compile_deadline = std::chrono::minutes(10);
  Clock::duration gpu_deadline = std::chrono::minutes(1);
  std::uint64_t cache_limit = default_cache_limit();
};

/// fftune-worker from beside this executable. By default there is a job for each core that we may use.
WorkerOptions default_worker_options(std::optional<unsigned> jobs = std::nullopt);

struct Job {
  Request request;
  /// Never gets a `Stop`, which is thrown instead. Gets a `Fault` or a `CompileFailure` only if the request is to
  /// blame.
  std::function<void(const Reply&)> done;
  /// Lower goes first; equal ones keep their order.
  size_t priority = 0;
  /// Asked when the job's turn comes. If it says yes, the job is dropped.
  std::function<bool()> withdraw = [] { return false; };
  /// The ordinal of its GPU, if it needs one.
  unsigned gpu = 0;
  /// Whether a program that lacks one of the user's headers gets its failure. Otherwise that stops everything, since it
  /// is no more one candidate's fault than another's.
  bool reports_missing_header = false;
  bool has_crashed_compiler = false;
  /// Whether `withdraw` is asked while it runs, too. Its worker is then ended.
  bool can_be_abandoned = false;
};

class Workers {
 public:
  explicit Workers(WorkerOptions options, Listener listener = {});

  void submit(Job job);

  /// Has an idle compiler put into the cache what may be wanted soon, unless it was given that before. A job for this
  /// program takes the compile over, and any other that finds no compiler ends it. How it ends is of no concern.
  void compile_ahead(Program program);

  bool has_idle_compiler() const;

  /// Starts what it can, waits a moment for replies, and hands them on. Throws if interrupted.
  void step();

  /// Steps until this request is answered.
  Reply call(Request request, unsigned gpu = 0);

  /// What makes this GPU's times too high at present. Empty if nothing does.
  std::string troubles(unsigned gpu) const { return gpus_.at(gpu).watch->troubles(); }

  /// Whether a compiler would soon have nothing to do.
  bool wants_programs() const { return compilers_.waiting.size() < compilers_.workers.size(); }

 private:
  /// Its process starts with its first job, and again after a fault.
  struct Worker {
    std::optional<WorkerProcess> process;
    std::optional<Job> job;
    Clock::duration time_left;
    std::optional<std::uint64_t> guess;  ///< the hash of the job's program, while that is only compiled ahead

    void end() {
      process.reset();
      job.reset();
      guess.reset();
    }
  };

  /// Jobs, and the workers that take them.
  struct Queue {
    std::deque<Worker> workers;
    Clock::duration allowance;
    std::vector<std::string> command;
    std::optional<GpuWatch> watch;  ///< if it has a GPU
    std::multimap<size_t, Job> waiting;
  };

  Queue& queue_for(const Job& job);
  void start_jobs(Queue& queue);
  void start(Queue& queue, Worker& worker, Job job);
  size_t idle_compilers() const;
  void make_room_for_compiles();
  void put_first(Job job);
  void finish(Worker& worker, const Reply& reply);
  static void blame_unless_machine_failed(const Job& job, const CompileFailure& failure);
  void blame_once_compiler_fails_again(Job job, const Fault& fault);
  void blame_once_gpu_is_well(Job job, const Fault& fault);

  HeldInterrupts interrupts_;
  WorkerOptions options_;
  Listener listener_;
  CacheKeeper cache_;
  Queue compilers_;
  std::map<unsigned, Queue> gpus_;  ///< by ordinal
  std::set<std::uint64_t> guesses_;
  Clock::time_point last_step_ = Clock::now();
};

}  // namespace fftune::tool
