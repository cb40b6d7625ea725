// The variants of a user's kernel at one size, as a space to sweep.
#pragma once

#include <deque>

#include "sweep/program_writer.hpp"
#include "sweep/sweep_space.hpp"
#include "sweep/user_spaces.hpp"
#include "user_kernel/variant_search.hpp"

namespace fftune::tool {

struct VariantOptions {
  RankOptions ranking;
  Effort effort = Effort::standard;
  Purpose purpose = Purpose::timing;
  bool has_budget = false;
  unsigned jobs = 1;  ///< compilers at a time
};

class Variants final : public SweepSpace {
 public:
  /// The writer and the kernel must outlive it.
  Variants(const VariantWriter& writer, const KernelSpace& kernel, VariantOptions options);

  const Problem& problem() const override { return kernel_.problem; }

  std::vector<Workload> workloads() const override { return {Workload::user}; }

  std::vector<PointProgram> next(Ledger& ledger, size_t open_jobs) override;
  std::vector<Point> finalists(const Ledger& ledger) override;
  PointProgram program_of(const Point& point) const override;
  CompiledPoint compiled(const PointProgram& program, size_t index, const Binary& binary) const override;
  void take_reference(const CompiledPoint& compiled, Ledger& ledger) override;
  std::optional<UserSetup> verified_reference(Workers& workers, unsigned gpu) const override;
  double fraction_done(size_t open_jobs) const override;
  void conclude(Outcome& outcome) const override;

 private:
  VariantNumber next_try_at_reference(const Ledger& ledger);
  void report_results(const Ledger& ledger);
  size_t still_wanted() const;

  const VariantWriter& writer_;
  const KernelSpace& kernel_;
  VariantOptions options_;
  VariantSearch search_;
  std::optional<CompiledPoint> reference_;
  std::deque<Point> to_try_again_;  ///< those of other versions of the kernel, and those that a device refused
  size_t reported_ = 0;             ///< of the ledger's settled points
};

}  // namespace fftune::tool
