// All that differs between the kinds of sweep: which points to try, and how each becomes a program and a launch.
#pragma once

#include "pool/workers.hpp"
#include "sweep/ledger.hpp"
#include "sweep/summary.hpp"

namespace fftune::tool {

/// A program, and the points whose kernels it has.
struct PointProgram {
  Program program;
  std::vector<Point> points;
};

struct CompiledPoint {
  Point point;             ///< a variant now has its launch
  std::uint64_t hash = 0;  ///< of all that decides its time and its output
  /// One of each for every workload, unless it has no launch on any GPU.
  std::vector<Launch> launches;
  std::vector<Resources> resources;
  std::optional<Fault> obstacle;  ///< what is stored in place of a time

  /// Adds its resources, and prunes the point unless the SM can hold such a block.
  void add_kernel(const CompiledKernel& kernel, unsigned threads, unsigned dynamic_bytes, unsigned sm);
};

class SweepSpace {
 public:
  virtual ~SweepSpace() = default;

  /// That the results are stored under.
  virtual const Problem& problem() const = 0;
  virtual std::vector<Workload> workloads() const = 0;

  /// What to try now, while so many jobs are still open. The search is over once there is nothing, and none is open.
  virtual std::vector<PointProgram> next(Ledger& ledger, size_t open_jobs) = 0;

  /// What `next` would give later, if the open jobs changed nothing. Idle cores compile it.
  virtual std::vector<Program> likely_programs(const Ledger&) const { return {}; }

  /// The points that are timed again and again after the search. Asked before each round.
  virtual std::vector<Point> finalists(const Ledger& ledger) = 0;

  /// For a finalist that `next` never gave.
  virtual PointProgram program_of(const Point& point) const = 0;

  /// Of the program's point with this index.
  virtual CompiledPoint compiled(const PointProgram& program, size_t index, const Binary& binary) const = 0;

  /// Gets the first point that can be launched, once the ledger has entered it.
  virtual void take_reference(const CompiledPoint&, Ledger&) {}

  /// Asked before the first timing. Empty if the worker knows the right outputs itself. Throws if there are none.
  virtual std::optional<UserSetup> verified_reference(Workers&, unsigned /*gpu*/) const { return std::nullopt; }

  /// A guess, from 0 to 1.
  virtual double fraction_done(size_t open_jobs) const = 0;

  /// Fills in the ranking and what follows it.
  virtual void conclude(Outcome& outcome) const = 0;

  /// A space to sweep after this one, whose measurements join the outcome. Null if there is none.
  virtual std::unique_ptr<SweepSpace> sequel(const Outcome&) const { return nullptr; }
};

}  // namespace fftune::tool
