#include "user_kernel/variant_search.hpp"

#include <algorithm>
#include <random>
#include <utility>

namespace fftune::tool {
namespace {

constexpr size_t kLargestPool = 8000;
/// So many look around before any goes near a leader.
constexpr size_t kFirstLooks = 48;
constexpr double kOptimismFar = 1.5;
constexpr double kOptimismNear = 0.1;
/// Whose turn it is, among the best of different outlines.
constexpr size_t kLeaderTurns[] = {0, 1, 0, 2, 0, 1, 0, 3};

}  // namespace

VariantNumber starting_variant(const VariantSpace& space, const std::vector<VariantNumber>& allowed) {
  // Among equals the lowest number wins, which has the first value of each parameter.
  return std::ranges::min(allowed, {}, [&](VariantNumber number) {
    double handicap = 0;
    for (size_t axis = 0; axis < space.fft_axes().size(); ++axis)
      handicap += space.fft_axes()[axis][space.coordinate(number, axis)].handicap;
    return handicap;
  });
}

VariantSearch::VariantSearch(const VariantSpace& space, std::vector<VariantNumber> allowed)
    : space_(space),
      allowed_(std::move(allowed)),
      model_(space),
      start_(starting_variant(space, allowed_)),
      is_taken_(space.size()) {
  refill_pool();
}

bool VariantSearch::allows(VariantNumber number) const {
  return std::ranges::binary_search(allowed_, number);
}

void VariantSearch::refill_pool() {
  std::vector<VariantNumber> open;
  std::ranges::copy_if(allowed_, std::back_inserter(open), [&](VariantNumber number) { return !is_taken_[number]; });
  std::vector<VariantNumber> drawn;
  std::ranges::sample(open, std::back_inserter(drawn), kLargestPool, std::mt19937(taken_));
  pool_.clear();
  for (const VariantNumber number : drawn) pool_.push_back(model_.point(number));
}

void VariantSearch::take(VariantNumber number) {
  if (is_taken_[number]) return;
  is_taken_[number] = true;
  ++taken_;
  model_.expect(model_.point(number));
}

std::optional<VariantNumber> VariantSearch::most_hopeful(std::span<const TimeModel::Point> points,
                                                         double optimism) const {
  std::optional<VariantNumber> best;
  double lowest = HUGE_VAL;
  for (const TimeModel::Point& point : points) {
    if (is_taken_[point.number]) continue;
    const double hope = model_.hope(point, optimism);
    if (hope < lowest) std::tie(best, lowest) = std::pair(point.number, hope);
  }
  return best;
}

/// Goes on to the next leader if all around this one are taken.
std::optional<VariantNumber> VariantSearch::next_to_leader(size_t place) {
  constexpr size_t kMostLeaders = 8;
  std::set<std::vector<size_t>> outlines;
  for (const auto& [time, leader] : timed_) {
    if (!outlines.insert(model_.outline(leader)).second || outlines.size() <= place) continue;
    if (outlines.size() > kMostLeaders) break;
    std::vector<TimeModel::Point> near;
    for (size_t axis = 0; axis < space_.lengths().size(); ++axis) {
      for (size_t to = 0; to < space_.lengths()[axis]; ++to) {
        const VariantNumber number = space_.moved(leader, axis, to);
        if (!is_taken_[number] && allows(number)) near.push_back(model_.point(number));
      }
    }
    if (!near.empty()) return most_hopeful(near, kOptimismNear);
  }
  return std::nullopt;
}

std::optional<VariantNumber> VariantSearch::next() {
  if (taken_ == allowed_.size()) return std::nullopt;
  if (!std::exchange(is_fitted_, true)) model_.fit();
  std::optional<VariantNumber> chosen = is_taken_[start_] ? std::nullopt : std::optional(start_);
  if (!chosen && taken_ >= kFirstLooks && taken_ % 2 == 0)
    chosen = next_to_leader(kLeaderTurns[taken_ / 2 % std::size(kLeaderTurns)]);
  if (!chosen) chosen = most_hopeful(pool_, kOptimismFar);
  if (!chosen) {
    refill_pool();
    chosen = most_hopeful(pool_, kOptimismFar);
  }
  take(chosen.value());
  return chosen;
}

void VariantSearch::report(VariantNumber number, std::optional<double> time) {
  constexpr double kGain = 0.99;
  take(number);
  model_.add(model_.point(number), time ? std::log(*time) : HUGE_VAL);
  is_fitted_ = false;
  ++without_gain_;
  if (!time) return;
  timed_.emplace(*time, number);
  if (*time < kGain * mark_) std::tie(mark_, without_gain_) = std::pair(*time, 0);
}

}  // namespace fftune::tool
