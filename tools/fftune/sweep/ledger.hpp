// What the database knows of one problem under the conditions of this run, and the one way to add to it.
#pragma once

#include <map>
#include <vector>

#include "store/store.hpp"

namespace fftune::tool {

enum class Failures { keep, retry };

/// Whether what one run found holds for the other.
bool same_conditions(const Run& a, const Run& b);

class Ledger {
 public:
  Ledger(Store& store, std::shared_ptr<const Run> run, const Problem& problem, Failures failures);

  /// Makes the candidate part of this sweep. Only measurements of this code count for it.
  void enter(const Candidate& candidate, std::uint64_t cubin_hash);

  /// Commits the measurements of an entered candidate, and fills in their run, problem, hash and repeat. One that
  /// cannot be true is stored as `wrong`.
  void record(std::vector<Measurement> measurements);

  /// How many measurements of an entered candidate have this status in this workload.
  unsigned count(const Candidate& candidate, Workload workload, Status status) const;

  /// Whether an entered candidate failed. One that was pruned may do under another cap.
  bool is_ruled_out(const Candidate& candidate) const;

  /// Whether an entered candidate has times, and all are disturbed. Those of earlier runs are not even known.
  bool has_only_disturbed_times(const Candidate& candidate) const;

  /// Of all entered candidates.
  std::vector<Measurement> measurements() const;

  /// How many this run added.
  size_t added() const { return added_; }

 private:
  using Key = std::pair<Candidate, std::uint64_t>;

  const std::vector<Measurement>& of(const Candidate& candidate) const;

  Store& store_;
  std::shared_ptr<const Run> run_;
  Problem problem_;
  std::map<Key, std::vector<Measurement>> known_;
  std::map<Candidate, std::uint64_t> entered_;
  size_t added_ = 0;
};

}  // namespace fftune::tool
