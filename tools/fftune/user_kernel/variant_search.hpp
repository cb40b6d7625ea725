// Decides which variant to try next. It starts where each FFT is nearest to its record. Then it takes turns between the
// most hopeful variant of the whole space, and the most hopeful that differs from a leader on one axis.
#pragma once

#include <cmath>
#include <set>

#include "user_kernel/time_model.hpp"

namespace fftune::tool {

/// Where each FFT is nearest to its record, and each parameter to its first value.
VariantNumber starting_variant(const VariantSpace& space, const std::vector<VariantNumber>& allowed);

class VariantSearch {
 public:
  /// `allowed` is ascending and not empty. The space must outlive it.
  VariantSearch(const VariantSpace& space, std::vector<VariantNumber> allowed);

  VariantNumber start() const { return start_; }

  bool allows(VariantNumber number) const;

  /// One that was never given or reported. Empty if there is none. It may be asked again before that one is reported.
  std::optional<VariantNumber> next();

  /// For one that is tried without having been given.
  void take(VariantNumber number);

  /// With no time if it failed.
  void report(VariantNumber number, std::optional<double> time);

  size_t allowed() const { return allowed_.size(); }

  /// Reports since the best time last fell by a percent.
  size_t without_gain() const { return without_gain_; }

 private:
  void refill_pool();
  std::optional<VariantNumber> most_hopeful(std::span<const TimeModel::Point> points, double optimism) const;
  std::optional<VariantNumber> next_to_leader(size_t place);

  const VariantSpace& space_;
  std::vector<VariantNumber> allowed_;
  TimeModel model_;
  VariantNumber start_ = 0;
  std::vector<TimeModel::Point> pool_;  ///< all that are allowed, or a sample of them
  std::vector<bool> is_taken_;          ///< by number
  size_t taken_ = 0;
  std::set<std::pair<double, VariantNumber>> timed_;
  double mark_ = HUGE_VAL;  ///< the time of the last gain
  size_t without_gain_ = 0;
  bool is_fitted_ = true;
};

}  // namespace fftune::tool
