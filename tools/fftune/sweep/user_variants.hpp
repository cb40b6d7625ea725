// Takes a kernel with variants through its search at one size.
#pragma once

#include "sweep/user_builds.hpp"
#include "sweep/user_ledger.hpp"
#include "user_kernel/variant_search.hpp"

namespace fftune::tool {

struct VariantContext {
  const KernelFile& file;
  const Settings& settings;
  const Library& library;
  const VariantWriter& writer;
  Workers& workers;
  unsigned jobs;
  const SweepListener& listener;
};

class VariantSweep {
 public:
  /// The context and the space must outlive it. With no GPU in the run, variants are only compiled.
  VariantSweep(const VariantContext& context, const KernelSpace& kernel, Store& store, std::shared_ptr<const Run> run,
               unsigned gpu);

  /// The jobs hold its address.
  VariantSweep(const VariantSweep&) = delete;
  VariantSweep& operator=(const VariantSweep&) = delete;

  /// Ends by `end`, except that one variant is always timed. Throws if the reference cannot be trusted.
  ProblemSummary run(std::optional<Clock::time_point> end);

 private:
  VariantNumber choose_reference();
  void resume();
  void check_ffts(const Variant& variant);
  void check_reference(VariantNumber number);
  void search();
  bool wants_more() const;
  void submit_more();
  void run_finals();
  void wait();
  double fraction_done() const;

  void submit(Job job);
  void compile(VariantNumber number, const std::function<void()>& then);
  bool take_reply(VariantNumber number, const Reply& reply);
  void time(VariantNumber number, unsigned rebuilds = 0);
  void record(VariantNumber number, Measurement row, Status status, std::string message);
  void record_timing(VariantNumber number, const Reply& reply);
  void report(VariantNumber number, const Measurement& row);
  ProblemSummary conclude() const;

  bool is_late() const { return deadline_ && Clock::now() > *deadline_; }

  const VariantContext& context_;
  const KernelSpace& kernel_;
  std::shared_ptr<const Run> run_;
  unsigned gpu_;
  VariantSearch search_;
  VariantLedger ledger_;
  std::map<VariantNumber, BuiltVariant> built_;
  std::set<VariantNumber> reported_;
  std::optional<UserSetup> setup_;      ///< once the reference has passed
  std::vector<VariantNumber> waiting_;  ///< for that
  Clock::time_point began_ = Clock::now();
  std::optional<Clock::time_point> end_;
  std::optional<Clock::time_point> deadline_;  ///< of the search, and then of the finals
  size_t open_jobs_ = 0;
};

}  // namespace fftune::tool
