#include "sweep/ledger.hpp"

#include "store/flaws.hpp"

#include <algorithm>

namespace fftune::tool {

bool same_conditions(const Run& a, const Run& b) {
  const auto conditions = [](const Run& run) {
    return std::tie(run.backend, run.revision, run.compiler, run.gpu, run.driver, run.kernel);
  };
  return conditions(a) == conditions(b);
}

namespace {

/// Ranking trusts the latest version of a user's kernel. So after a return to an earlier one, what was measured before
/// the detour does not count.
std::int64_t valid_since(const std::vector<Measurement>& stored, const Run& run) {
  std::int64_t since = 0;
  for (const Measurement& measurement : stored) {
    const Run& other = *measurement.run;
    if (run.kernel && other.kernel && other.backend == run.backend && other.kernel->name == run.kernel->name &&
        other.kernel != run.kernel) {
      since = std::max(since, other.started);
    }
  }
  return since;
}

/// A success counts whatever its hash, since a failed compile has another hash than the cubin that follows it.
void drop_past_failures(std::vector<Measurement>& measurements, Failures failures) {
  std::map<std::pair<Candidate, Workload>, std::int64_t> last_success;
  for (const Measurement& row : measurements) {
    std::int64_t& last = last_success[{row.candidate, row.workload}];
    if (!is_failure(row.status)) last = std::max(last, row.run->started);
  }
  std::erase_if(measurements, [&](const Measurement& row) {
    return is_failure(row.status) &&
           (failures == Failures::retry || row.run->started < last_success[{row.candidate, row.workload}]);
  });
}

}  // namespace

Ledger::Ledger(Store& store, std::shared_ptr<const Run> run, const Problem& problem, Failures failures)
    : store_(store), run_(std::move(run)), problem_(problem) {
  std::vector<Measurement> stored = store.read(problem);
  const std::int64_t since = valid_since(stored, *run_);
  std::erase_if(stored, [&](const Measurement& row) {
    return !row.cubin_hash || !same_conditions(*row.run, *run_) || row.run->started < since || is_disturbed(row);
  });
  drop_past_failures(stored, failures);
  for (const Measurement& row : stored) known_[{row.candidate, *row.cubin_hash}].push_back(row);
}

void Ledger::enter(const Candidate& candidate, std::uint64_t cubin_hash) {
  entered_[candidate] = cubin_hash;
  known_.try_emplace({candidate, cubin_hash});
}

void Ledger::record(std::vector<Measurement> measurements) {
  for (Measurement& measurement : measurements) {
    measurement.run = run_;
    measurement.problem = problem_;
    measurement.cubin_hash = entered_.at(measurement.candidate);
    measurement.repeat = count(measurement.candidate, measurement.workload, Status::ok);
    if (std::optional<std::string> flaw = find_flaw(measurement)) {
      measurement.status = Status::wrong;
      measurement.time_ns.reset();
      measurement.message = std::move(*flaw);
    }
  }
  store_.add(measurements);
  added_ += measurements.size();
  for (const Measurement& measurement : measurements) {
    known_[{measurement.candidate, *measurement.cubin_hash}].push_back(measurement);
  }
}

unsigned Ledger::count(const Candidate& candidate, Workload workload, Status status) const {
  return std::ranges::count_if(of(candidate), [&](const Measurement& measurement) {
    return measurement.workload == workload && measurement.status == status;
  });
}

bool Ledger::is_ruled_out(const Candidate& candidate) const {
  return std::ranges::any_of(of(candidate),
                             [](const Measurement& measurement) { return is_failure(measurement.status); });
}

bool Ledger::has_only_disturbed_times(const Candidate& candidate) const {
  const auto is_clean = [](const Measurement& row) { return row.time_ns && !is_disturbed(row); };
  return std::ranges::any_of(of(candidate), is_disturbed) && std::ranges::none_of(of(candidate), is_clean);
}

std::vector<Measurement> Ledger::measurements() const {
  std::vector<Measurement> all;
  for (const auto& [candidate, hash] : entered_) std::ranges::copy(of(candidate), std::back_inserter(all));
  return all;
}

const std::vector<Measurement>& Ledger::of(const Candidate& candidate) const {
  return known_.at({candidate, entered_.at(candidate)});
}

}  // namespace fftune::tool
