// What a sweep prints at its end, as a table and as JSON.
#pragma once

#include "model/json.hpp"
#include "sweep/problem_sweep.hpp"

namespace fftune::tool {

struct ProblemSummary {
  Problem problem;
  size_t candidates = 0;
  size_t failed = 0;
  size_t new_results = 0;
  size_t disturbed = 0;  ///< times taken on a GPU that was busy, throttling or short of memory
  std::optional<Ranked> winner;
  std::optional<Ranked> untuned;  ///< only if it was timed
  std::optional<double> error;    ///< the winner's largest
};

ProblemSummary summarise(const Outcome& outcome);

struct SweepSummary {
  Run run;
  std::vector<Workload> workloads;
  std::filesystem::path database;
  std::optional<Shard> shard;
  std::vector<ProblemSummary> problems;
};

std::string summary_text(const SweepSummary& summary);
Json summary_json(const SweepSummary& summary);

/// Names the problems that have disturbed times, whichever run took them. Empty if there are none.
std::optional<std::string> disturbance_warning(const SweepSummary& summary);

/// The answer of a dry run.
struct Opening {
  Problem problem;
  std::vector<Candidate> candidates;
};

std::string openings_text(const std::vector<Opening>& openings, Backend backend);
Json openings_json(const std::vector<Opening>& openings, Backend backend);

/// With the keys that `explain` uses.
Json candidate_json(const Candidate& candidate);

}  // namespace fftune::tool
