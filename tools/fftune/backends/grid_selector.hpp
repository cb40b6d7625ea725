// What grids get from a set of records: a schedule from their own, and an implementation for each tile from its own.
#pragma once

#include "model/schedule.hpp"
#include "rank/rank.hpp"

namespace fftune::tool {

/// What a grid's `TunedFor` can name.
inline std::vector<workload> grid_measures(const Problem& problem) {
  return {problem.convolution ? workload::conv : workload::stream, workload::single};
}

struct SelectedGrid {
  Schedule schedule;
  plan::Source source = plan::Source::planner;
  std::optional<unsigned> cap;  ///< that held: the config's, or else the records'
  /// If set, the other members mean nothing.
  std::optional<plan::Refusal> refusal;

  PinnedSchedule pinned() const { return pin(schedule, cap); }
};

class GridSelector {
 public:
  virtual ~GridSelector() = default;

  /// What the compiler would select.
  virtual SelectedGrid select(const plan::Config& config) const = 0;

  /// For a large batch, with steps of the caller's that no record was timed with.
  virtual SelectedGrid select_for_steps(const Problem& problem) const = 0;

  /// What runs in its place on a device that cannot hold its cluster.
  virtual SelectedGrid select_without_clusters(const plan::Config& config) const = 0;
};

}  // namespace fftune::tool
