// Hands records to the library's own selection for grids, so that the tool and the compiler agree.
#pragma once

#include <functional>

#include "backends/grid_selector.hpp"
#include "backends/native/record.hpp"
#include "backends/scope.hpp"

namespace fftune::tool::native {

class GridRecords final : public GridSelector {
 public:
  /// Makes the records of each size when they are first needed. See `Library::grids`.
  GridRecords(const Catalog& catalog, const RankOptions& options);

  explicit GridRecords(std::shared_ptr<const RecordSet> records);

  SelectedGrid select(const plan::Config& config) const override { return selected({config}, entries(config.problem)); }

  SelectedGrid select_for_steps(const Problem& problem) const override;

  SelectedGrid select_without_clusters(const plan::Config& config) const override {
    return selected(plan::grid::without_clusters({config}), entries(config.problem));
  }

  /// Has at least those that can serve the problem.
  const RecordSet& records_of(const Problem& problem) const { return records_of_(problem); }

  /// Of the grid's own record, if it has one.
  std::span<const Entry> entries(const Problem& problem) const;

  /// The schedule as a candidate, with the times that its id has in the record.
  Ranked figures(const Schedule& schedule) const;

 private:
  /// Adds the record and the terms to the request.
  SelectedGrid selected(plan::grid::Request request, std::span<const Entry> record) const;

  /// Whether the measurements have the first at more than a few per cent ahead of the second, or not the second.
  bool is_clearly_faster(const Schedule& first, const Schedule& second, Workload workload) const;

  std::function<const RecordSet&(const Problem&)> records_of_;
  const Catalog* catalog_ = nullptr;
  RankOptions options_;
};

/// With no records at all.
SelectedGrid select_untuned(const plan::Config& config);

/// Throws, with the cause, unless some schedule keeps to all that the scope fixes.
void check_grid(const Scope& scope);

}  // namespace fftune::tool::native
