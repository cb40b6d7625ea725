// The candidates of one problem in the built-in workloads, as a space to sweep.
#pragma once

#include "sweep/program_writer.hpp"
#include "sweep/search.hpp"
#include "sweep/sweep_space.hpp"

namespace fftune::tool {

struct CandidateOptions {
  RankOptions ranking;
  bool has_budget = false;
  /// For the workloads with a second launch bound, if the best are timed in any afterwards.
  const ProgramWriter* bounded = nullptr;
};

class Candidates final : public SweepSpace {
 public:
  /// The writers must outlive it.
  Candidates(const ProgramWriter& writer, const Scope& scope, CandidateOptions options);

  const Problem& problem() const override { return scope_.problem; }

  std::vector<Workload> workloads() const override { return writer_.workloads(); }

  std::vector<PointProgram> next(Ledger& ledger, size_t open_jobs) override;
  std::vector<Program> likely_programs(const Ledger& ledger) const override;
  std::vector<Point> finalists(const Ledger& ledger) override;
  PointProgram program_of(const Point& point) const override;
  CompiledPoint compiled(const PointProgram& program, size_t index, const Binary& binary) const override;
  double fraction_done(size_t open_jobs) const override;
  void conclude(Outcome& outcome) const override;
  std::unique_ptr<SweepSpace> sequel(const Outcome& outcome) const override;

 private:
  std::vector<Ranked> ranking_of_first_times(const Ledger& ledger) const;
  std::vector<PointProgram> programs_of(const std::vector<Candidate>& candidates) const;
  std::vector<Candidate> worth_bounding(const std::vector<Ranked>& ranking) const;

  const ProgramWriter& writer_;
  Scope scope_;
  CandidateOptions options_;
  Search search_;
  Phase next_phase_ = Phase::opening;
  size_t programs_in_phase_ = 0;
  std::optional<std::vector<Point>> finalists_;
};

}  // namespace fftune::tool
