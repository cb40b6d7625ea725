#include "bench/comparison.hpp"

#include <algorithm>
#include <cmath>

namespace fftune::tool {
namespace {

std::optional<double> least_time(std::initializer_list<std::optional<Score>> scores) {
  std::optional<Score> least;
  for (const std::optional<Score>& score : scores) keep_faster(least, score);
  return least ? std::optional(least->time_ns) : std::nullopt;
}

std::optional<double> rival_time(const Comparison& comparison, Rival rival) {
  switch (rival) {
    case Rival::copy:
      return comparison.copy_ns;
    case Rival::cufft:
      return least_time({comparison.cufft});
    case Rival::vkfft:
      return least_time({comparison.vkfft});
    case Rival::cufftdx_default:
      return least_time({comparison.cufftdx_default});
    case Rival::cufftdx_best:
      return least_time({comparison.cufftdx_best});
    case Rival::best_peer:
      break;
  }
  return least_time({comparison.cufft, comparison.vkfft, comparison.cufftdx_best});
}

Spread spread(const std::vector<double>& ratios) {
  double logarithms = 0;
  for (const double ratio : ratios) logarithms += std::log(ratio);
  return {std::exp(logarithms / static_cast<double>(ratios.size())), std::ranges::min(ratios)};
}

Standing standing(const std::vector<Comparison>& comparisons, Role native) {
  Standing found;
  std::map<Rival, std::vector<double>> ratios;
  for (const Comparison& comparison : comparisons) {
    if (comparison.*native) found.largest_error = std::max(found.largest_error, (comparison.*native)->error);
    for (const Rival rival : kRivals) {
      if (const std::optional<double> ratio = speedup(comparison, native, rival)) ratios[rival].push_back(*ratio);
    }
  }
  for (const auto& [rival, each] : ratios) found.speedups[rival] = spread(each);
  return found;
}

}  // namespace

void keep_faster(std::optional<Score>& kept, const std::optional<Score>& challenger) {
  if (challenger && (!kept || challenger->time_ns < kept->time_ns)) kept = challenger;
}

std::optional<double> speedup(const Comparison& comparison, Role native, Rival rival) {
  const std::optional<double> time_ns = rival_time(comparison, rival);
  if (!time_ns || !(comparison.*native)) return std::nullopt;
  return *time_ns / (comparison.*native)->time_ns;
}

std::vector<Group> group(std::span<const Comparison> comparisons) {
  std::map<std::pair<Problem, Workload>, std::vector<Comparison>> members;
  for (const Comparison& comparison : comparisons) {
    Problem kind = comparison.problem;
    kind.size = 0;
    members[{kind, comparison.workload}].push_back(comparison);
  }
  std::vector<Group> groups;
  groups.reserve(members.size());
  for (const auto& [key, sizes] : members) {
    groups.push_back({key.first, key.second, sizes.size(), standing(sizes, &Comparison::native),
                      standing(sizes, &Comparison::native_best)});
  }
  return groups;
}

}  // namespace fftune::tool
