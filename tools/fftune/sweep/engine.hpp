// Takes any space through its search and its finals: compiles, times and records what the database does not know yet.
#pragma once

#include "pool/scheduler.hpp"
#include "sweep/sweep_space.hpp"

namespace fftune::tool {

/// Holds a sweep to one state of each file, since its results will claim to be of that.
class SourceWatch {
 public:
  /// Throws if one of them was another when it was first seen.
  void see(const std::vector<FileRead>& files);

 private:
  std::map<std::string, std::uint64_t> hashes_;
};

/// What the sweeps on one GPU share.
struct SweepContext {
  Workers& workers;
  Store& store;
  SourceWatch& sources;
  Compiler compiler;
  std::shared_ptr<const Run> run;  ///< with no GPU, points are only compiled
  Failures failures = Failures::keep;
  unsigned gpu = 0;  ///< its ordinal
};

/// Whatever they say, one point is compiled and timed.
struct Deadlines {
  Clock::time_point share = Clock::time_point::max();   ///< no more points are begun
  Clock::time_point search = Clock::time_point::max();  ///< those under way are dropped
  Clock::time_point finals = Clock::time_point::max();
};

class Sweep final : public Task {
 public:
  /// Submits its first jobs. Of several sweeps, the one with the lower `priority` compiles first.
  Sweep(const SweepContext& context, std::unique_ptr<SweepSpace> space, size_t priority, Deadlines deadlines,
        std::function<void(const Outcome&)> finished);

  /// The jobs hold its address.
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;

  bool advance() override;
  double problems_done() const override;
  std::vector<Program> likely_programs() const override;

 private:
  enum class Stage { search, finals, sequel };

  /// A point to time, and for how long that is worth waiting.
  struct Errand {
    Point point;
    bool is_essential = false;
    unsigned rebuilds = 0;
  };

  bool search();
  bool time_disturbed_again();
  bool run_round_of_finals();
  void conclude();

  void submit(Job job);
  void try_points(PointProgram program);
  void compile(const std::shared_ptr<const PointProgram>& program, std::function<bool()> withdraw,
               std::function<void(const Point&)> then);
  bool take_reply(const PointProgram& program, size_t index, const Reply& reply);
  void time(const Errand& errand);
  void take_timings(const Point& point, const Timings& timings);
  std::uint64_t hash_of_source(const PointProgram& program) const;
  std::vector<Measurement> rows(const Point& point, Status status, const std::string& message) const;
  unsigned times_with(const Point& point, Status status) const;
  bool is_too_late() const;

  bool is_idle() const { return open_jobs_ == 0 && awaiting_reference_.empty(); }

  const SweepContext& context_;
  std::unique_ptr<SweepSpace> space_;
  size_t priority_;
  Deadlines deadlines_;
  std::function<void(const Outcome&)> finished_;
  Ledger ledger_;
  Clock::time_point began_ = Clock::now();
  Stage stage_ = Stage::search;
  size_t open_jobs_ = 0;
  unsigned rounds_ = 0;  ///< of the finals
  std::map<Point, std::shared_ptr<const PointProgram>> programs_;
  std::map<Point, CompiledPoint> compiled_;
  bool has_working_point_ = false;
  bool is_reference_verified_ = false;
  std::optional<UserSetup> reference_;
  std::vector<Errand> awaiting_reference_;
  std::set<Point> timed_again_;
  Outcome outcome_;
  std::unique_ptr<Sweep> sequel_;
};

}  // namespace fftune::tool
