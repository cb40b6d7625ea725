#include "bench/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace fftune::tool {
namespace {

/// Over the comparisons that have the ratio.
template <class Ratio>
std::optional<Spread> spread(const std::vector<Comparison>& comparisons, Ratio ratio_of) {
  std::vector<double> ratios;
  for (const Comparison& comparison : comparisons) {
    if (const std::optional<double> ratio = ratio_of(comparison)) ratios.push_back(*ratio);
  }
  if (ratios.empty()) return std::nullopt;
  double logarithms = 0;
  for (const double ratio : ratios) logarithms += std::log(ratio);
  return Spread{std::exp(logarithms / static_cast<double>(ratios.size())), std::ranges::min(ratios)};
}

std::optional<Spread> spread_over(const std::vector<Comparison>& comparisons, std::optional<Score> Comparison::*peer) {
  return spread(comparisons, [peer](const Comparison& comparison) { return speedup(comparison, comparison.*peer); });
}

}  // namespace

std::optional<double> share_of_copy(const Comparison& comparison) {
  if (!comparison.copy_ns || !comparison.native) return std::nullopt;
  return *comparison.copy_ns / comparison.native->time_ns;
}

std::optional<double> speedup(const Comparison& comparison, const std::optional<Score>& peer) {
  if (!peer || !comparison.native) return std::nullopt;
  return peer->time_ns / comparison.native->time_ns;
}

std::vector<Group> group(std::span<const Comparison> comparisons) {
  std::map<std::pair<Problem, Workload>, std::vector<Comparison>> members;
  for (const Comparison& comparison : comparisons) {
    Problem kind = comparison.problem;
    kind.size = 0;
    members[{kind, comparison.workload}].push_back(comparison);
  }
  std::vector<Group> groups;
  for (const auto& [key, sizes] : members) {
    Group& added = groups.emplace_back(
        Group{key.first, key.second, sizes.size(), spread(sizes, share_of_copy), spread_over(sizes, &Comparison::cufft),
              spread_over(sizes, &Comparison::cufftdx_default), spread_over(sizes, &Comparison::cufftdx_best)});
    for (const Comparison& comparison : sizes) {
      if (comparison.native) added.largest_error = std::max(added.largest_error, comparison.native->error);
    }
  }
  return groups;
}

}  // namespace fftune::tool
