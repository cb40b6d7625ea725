// The part of a back end that storing and ranking need. It works with the library not installed.
#pragma once

#include "model/measurement.hpp"

namespace fftune::tool {

class CandidateJudge {
 public:
  virtual ~CandidateJudge() = default;

  /// Why the problem cannot have this implementation, if that is known.
  virtual std::optional<std::string> find_flaw(const Problem&, const Implementation&) const { return std::nullopt; }

  /// The newest revision of the library in which the implementation's code is still that of `revision`.
  virtual unsigned standing_revision(const Problem&, const Implementation&, unsigned revision) const {
    return revision;
  }

  /// Orders candidates that were only compiled, and is not a time. With no model of the library's plans, it prefers
  /// many FFTs on an SM, and few spills.
  virtual double estimated_score(const Problem& problem, const Candidate& candidate, const Resources& resources) const {
    const double value_bytes = 2.0 * plan::part_bytes(problem.precision) * candidate.implementation.elements_per_thread;
    return (1 + resources.spill_bytes / value_bytes) / std::max(resources.blocks_per_sm * candidate.ffts_per_block, 1U);
  }
};

/// From the table of back ends.
const CandidateJudge& judge_of(BackendId backend);

/// Times compare if they agree in this. A user's kernel may have FFTs of any family.
template <class Row>
unsigned standing_revision(const Row& row) {
  const Run& run = *row.run;
  if (run.kernel) return run.revision;
  return judge_of(run.backend).standing_revision(row.problem, row.candidate.implementation, run.revision);
}

}  // namespace fftune::tool
