#include "user_kernel/time_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftune::tool {
namespace {

/// Beyond twice the best, it matters little how slow a variant is, and one that spills must not sway the fit.
constexpr double kWorst = 0.7;
/// What an effect of zero weighs, in samples.
constexpr double kRidge = 0.15;
constexpr unsigned kPasses = 6;

/// The fit has to be right near the best.
double weight_of(double log_ratio) {
  constexpr double kHalvedAt = 0.15;
  return 1 / (1 + log_ratio / kHalvedAt);
}

}  // namespace

TimeModel::TimeModel(const VariantSpace& space) : space_(space) {}

unsigned TimeModel::feature(const std::array<std::uint64_t, 4>& key) {
  const unsigned index = features_.emplace(key, features_.size()).first->second;
  effects_.resize(features_.size());
  uses_.resize(features_.size());
  return index;
}

std::vector<size_t> TimeModel::outline(VariantNumber number) const {
  std::vector<size_t> found;
  for (size_t axis = 0; axis < space_.lengths().size(); ++axis) {
    found.push_back(space_.coordinate(number, axis));
    if (axis >= space_.fft_axes().size()) continue;
    const FftOption& option = space_.fft_axes()[axis][found.back()];
    const Candidate& candidate = option.candidate;
    found.back() = size_t{option.alternative} << 48 | size_t{candidate.implementation.elements_per_thread} << 32 |
                   candidate.implementation.threads_per_fft << 16 | candidate.ffts_per_block;
  }
  return found;
}

TimeModel::Point TimeModel::point(VariantNumber number) {
  // In the place of a second axis.
  enum Kind : std::uint64_t { alone = 1000, implementation, ept, bytes, alternative };

  Point made{number, 0, {}};
  const std::vector<size_t> values = outline(number);
  unsigned scratch = 0;
  for (size_t axis = 0; axis < values.size(); ++axis) {
    made.features.push_back(feature({axis, values[axis], alone}));
    for (size_t other = 0; other < axis; ++other)
      made.features.push_back(feature({axis, values[axis], other, values[other]}));
    if (axis >= space_.fft_axes().size()) continue;
    const FftOption& option = space_.fft_axes()[axis][space_.coordinate(number, axis)];
    made.handicap += option.handicap;
    scratch = std::max(scratch, option.candidate.shared_memory_size());
    made.features.push_back(feature({axis, option.candidate.implementation.id, implementation, option.alternative}));
    made.features.push_back(feature({axis, option.candidate.implementation.elements_per_thread, ept}));
    if (option.alternative > 0) made.features.push_back(feature({axis, option.alternative, alternative}));
  }
  made.features.push_back(feature({0, plan::ceil_log2(scratch), bytes}));
  return made;
}

void TimeModel::expect(const Point& point) {
  for (const unsigned index : point.features) ++uses_[index];
}

void TimeModel::add(Point point, double log_time) {
  samples_.emplace_back(std::move(point), log_time);
}

void TimeModel::fit() {
  double best = HUGE_VAL;
  for (const auto& [point, log_time] : samples_) best = std::min(best, log_time);
  if (std::isinf(best)) best = 0;
  std::vector<double> residuals;
  std::vector<double> weights;
  std::map<unsigned, std::vector<size_t>> samples_with;
  for (const auto& [point, log_time] : samples_) {
    const double log_ratio = std::min(log_time - best, kWorst);
    for (const unsigned index : point.features) samples_with[index].push_back(residuals.size());
    residuals.push_back(log_ratio - hope(point, 0));
    weights.push_back(weight_of(log_ratio));
  }
  // Each effect in turn takes up what the others leave. It starts from the last fit, so a few passes are enough.
  const auto adjust = [&](double& effect, const std::vector<size_t>& members, double ridge) {
    double sum = -ridge * effect;
    double weight = ridge;
    for (const size_t member : members) {
      sum += weights[member] * residuals[member];
      weight += weights[member];
    }
    effect += sum / weight;
    for (const size_t member : members) residuals[member] -= sum / weight;
  };
  std::vector<size_t> all(samples_.size());
  std::iota(all.begin(), all.end(), 0);
  for (unsigned pass = 0; pass < kPasses && !all.empty(); ++pass) {
    adjust(mean_, all, 0);
    for (const auto& [index, members] : samples_with) adjust(effects_[index], members, kRidge);
  }
}

double TimeModel::hope(const Point& point, double optimism) const {
  double sum = mean_ + point.handicap;
  double doubt = 0;
  for (const unsigned index : point.features) {
    sum += effects_[index];
    doubt += 1.0 / (1 + uses_[index]);
  }
  return sum - optimism * std::sqrt(doubt / static_cast<double>(point.features.size()));
}

}  // namespace fftune::tool
