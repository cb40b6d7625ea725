// What a sweep comes to.
#pragma once

#include <filesystem>
#include <functional>

#include "model/shard.hpp"
#include "pool/protocol.hpp"
#include "rank/rank.hpp"
#include "sweep/point.hpp"
#include "system/listener.hpp"

namespace fftune::tool {

/// How much of a kernel's space has been tried, by this sweep and by earlier ones.
struct Coverage {
  size_t variants = 0;  ///< that meet the requirements
  size_t tried = 0;
};

struct Outcome {
  Problem problem;
  std::vector<Measurement> measurements;  ///< of this sweep's points, whichever run made them
  size_t added = 0;                       ///< by this run
  std::vector<Ranked> ranking;            ///< empty if no point works
  std::optional<Ranked> winner;           ///< among those that were asked for
  std::optional<Point> untuned;
  std::optional<Coverage> coverage;
  std::map<Candidate, std::vector<Launch>> launches;
};

/// How far the problems of a sweep or a bench have come.
struct SweepListener : Listener {
  std::function<void(size_t problems)> started = [](size_t) {};
  std::function<void(double)> advanced = [](double) {};  ///< gets the sum of the fractions done of those under way
  std::function<void(const Outcome&)> finished = [](const Outcome&) {};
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
