#include "sweep/user_ledger.hpp"

#include <algorithm>
#include <utility>

#include "rank/rankings.hpp"
#include "store/flaws.hpp"

namespace fftune::tool {

VariantLedger::VariantLedger(Store& store, std::shared_ptr<const Run> run, const Problem& problem, Failures failures,
                             const std::function<bool(const Variant&)>& is_wanted)
    : store_(store), run_(std::move(run)), problem_(problem) {
  const std::vector<Run> runs = kernel_runs(store, {.backend = run_->backend, .kernel = run_->kernel->name});
  was_superseded_ = !runs.empty() && runs.front().kernel != run_->kernel;
  for (Measurement& row : store.read(problem)) {
    if (!row.variant || !same_conditions(*row.run, *run_) || is_disturbed(row) || !is_wanted(*row.variant)) continue;
    if (failures == Failures::keep || !is_failure(row.status)) keep(std::move(row));
  }
}

void VariantLedger::keep(Measurement measurement) {
  timings_[*measurement.variant] += measurement.time_ns ? 1 : 0;
  measurements_.push_back(std::move(measurement));
}

void VariantLedger::forget_unless_same_code(const Variant& variant, std::uint64_t cubin_hash) {
  const auto is_other_code = [&](const Measurement& row) {
    return *row.variant == variant && row.resources && row.cubin_hash != cubin_hash;
  };
  const auto last = std::ranges::find_if(measurements_.rbegin(), measurements_.rend(), is_other_code);
  if (last == measurements_.rend()) return;
  const std::int64_t outdated = last->run->started;
  timings_.clear();
  for (Measurement& row : std::exchange(measurements_, {})) {
    if (row.run->started > outdated) keep(std::move(row));
  }
}

const Measurement& VariantLedger::record(Measurement measurement) {
  measurement.run = run_;
  measurement.problem = problem_;
  measurement.workload = Workload::user;
  measurement.repeat = timings(*measurement.variant);
  if (std::optional<std::string> flaw = find_flaw(measurement)) {
    measurement.status = Status::wrong;
    measurement.time_ns.reset();
    measurement.message = std::move(*flaw);
  }
  store_.add({&measurement, 1});
  ++added_;
  keep(std::move(measurement));
  return measurements_.back();
}

}  // namespace fftune::tool
