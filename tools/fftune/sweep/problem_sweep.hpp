// Takes one problem through the phases of its search: compiles, times and records what the database does not know yet.
#pragma once

#include "pool/scheduler.hpp"
#include "sweep/ledger.hpp"
#include "sweep/program_writer.hpp"
#include "sweep/search.hpp"

namespace fftune::tool {

/// What the problems of a sweep on one GPU share.
struct SweepContext {
  const Library& library;
  const ProgramWriter& writer;
  Workers& workers;
  Store& store;
  Compiler compiler;
  std::shared_ptr<const Run> run;  ///< with no GPU, candidates are only compiled
  RankOptions ranking;
  Failures failures = Failures::keep;
  std::optional<UserSetup> user;
  unsigned gpu = 0;  ///< its ordinal
  /// For the variants of the workloads with a second launch bound, if the finalists are timed in any.
  const SweepContext* bounded = nullptr;
  /// Of the budget, for a user's kernel, whose compiles and timings may take any time. They are cut short to keep it.
  std::optional<Clock::time_point> end;
};

struct Outcome {
  Problem problem;
  std::vector<Measurement> measurements;  ///< of this sweep's candidates, whichever run made them
  size_t added = 0;                       ///< by this run
  std::vector<Ranked> ranking;            ///< empty if no candidate works
  std::optional<Ranked> winner;           ///< among those that the scope admits
  std::optional<Candidate> untuned;
  std::map<Candidate, std::vector<Launch>> launches;
};

/// How far the problems of a sweep or a bench have come.
struct SweepListener : Listener {
  std::function<void(size_t problems)> started = [](size_t) {};
  std::function<void(double)> advanced = [](double) {};  ///< gets the sum of the fractions done of those under way
  std::function<void(const Outcome&)> finished = [](const Outcome&) {};
};

class ProblemSweep final : public Task {
 public:
  /// Submits its first jobs. Once the `deadline` has passed, it compiles no more and goes to the finals.
  ProblemSweep(const SweepContext& context, const Scope& scope, size_t priority,
               std::optional<Clock::time_point> deadline, std::function<void(const Outcome&)> finished);

  /// The jobs hold its address.
  ProblemSweep(const ProblemSweep&) = delete;
  ProblemSweep& operator=(const ProblemSweep&) = delete;

  bool advance() override;
  double problems_done() const override;
  std::vector<Program> likely_programs() const override;

  /// So far.
  Outcome outcome() const;

  Phase phase() const { return phase_; }

 private:
  struct Compiled {
    std::shared_ptr<const Build> build;
    size_t index;  ///< among the build's candidates
    std::vector<Launch> launches;
    std::vector<Resources> resources;  ///< one for each launch
  };

  std::vector<Ranked> ranking_of_first_times() const;
  bool time_disturbed_again();
  void start_phase();
  void submit(Job job);
  void compile(const std::shared_ptr<const Build>& build);
  void take_binary(const std::shared_ptr<const Build>& build, const Binary& binary, size_t index);
  std::optional<std::string> reason_to_prune(const Candidate& candidate, unsigned shared_bytes) const;
  void run_finals(const std::vector<Candidate>& finalists);
  void time(const Candidate& candidate, unsigned rebuilds = 0);
  void rebuild_and_time(const Candidate& candidate, unsigned rebuilds);
  void record_fault(const Candidate& candidate, const Reply& reply);
  void record_timings(const Candidate& candidate, const Timings& timings);
  std::vector<Measurement> rows(const Candidate& candidate, Status status, const std::string& message) const;
  unsigned times_with(const Candidate& candidate, Status status) const;

  bool is_too_late_to_time() const;

  bool is_late() const { return deadline_ && Clock::now() > *deadline_; }

  const SweepContext& context_;
  Scope scope_;
  size_t priority_;
  std::optional<Clock::time_point> deadline_;
  std::function<void(const Outcome&)> finished_;
  Search search_;
  Ledger ledger_;
  std::map<Candidate, Compiled> compiled_;
  std::set<Candidate> timed_again_;
  Phase phase_ = Phase::opening;
  size_t submitted_ = 0;  ///< jobs of this phase
  size_t answered_ = 0;
};

}  // namespace fftune::tool
