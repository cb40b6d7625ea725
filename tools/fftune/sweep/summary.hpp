// What a sweep comes to.
#pragma once

#include "sweep/problem_sweep.hpp"

namespace fftune::tool {

/// How much of a kernel's space has been tried, by this sweep and by earlier ones.
struct Coverage {
  size_t variants = 0;  ///< that meet the requirements
  size_t tried = 0;
};

struct ProblemSummary {
  Problem problem;
  size_t candidates = 0;
  size_t failed = 0;
  size_t new_results = 0;
  size_t disturbed = 0;  ///< times taken on a GPU that was busy, throttling or short of memory
  std::optional<Ranked> winner;
  std::optional<Ranked> untuned;  ///< only if it was timed
  std::optional<double> error;    ///< the winner's largest
  std::optional<Coverage> coverage;
};

ProblemSummary summarise(const Outcome& outcome);

struct SweepSummary {
  Run run;
  std::vector<Workload> workloads;
  std::filesystem::path database;
  std::optional<Shard> shard;
  std::vector<ProblemSummary> problems;
};

/// The answer of a dry run.
struct Opening {
  Problem problem;
  std::vector<Candidate> candidates;
  bool is_complete = true;  ///< and not only the first
};

}  // namespace fftune::tool
