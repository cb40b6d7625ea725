#include <algorithm>

#include "model/candidate_judge.hpp"
#include "rank/rank.hpp"
#include "workloads/workload.hpp"

namespace fftune::tool {
namespace {

/// Empty where nothing has a price.
std::optional<unsigned> free_bytes(const Ranked& ranked, const RankOptions& options) {
  if (options.memory_price.value_or(0) == 0 || options.kernel) return std::nullopt;
  return judge_of(options.backend).free_bytes_per_fft(ranked.problem);
}

/// A kernel that moves data is what people run, and a gain in `resident` can hide a third of its speed in the score.
double price_of_shortfall(const Ranked& ranked, const std::map<Workload, double>& least_ns) {
  constexpr double kFreeShortfall = 1.03;
  // It settles close calls. A default that gave up more of its score would fail `diff` against the one before.
  constexpr double kHighestPrice = 1.03;
  double price = 1;
  for (const auto& [workload, time] : ranked.time_ns) {
    const auto least = least_ns.find(workload);
    if (least != least_ns.end() && row_of(workload).least_share_of_copy > 0)
      price *= std::max(1.0, time / (kFreeShortfall * least->second));
  }
  return std::min(price, kHighestPrice);
}

}  // namespace

double price_of(const Ranked& ranked, const RankOptions& options) {
  // With the usual tie, that takes a gain of 10%.
  constexpr double kOptInPrice = 1.078;
  const Problem& problem = ranked.problem;
  const Candidate& candidate = ranked.candidate;
  const std::optional<unsigned> allowed = free_bytes(ranked, options);
  if (!allowed) return 1;
  const bool opts_in = candidate.shared_memory_size() > plan::kBytesWithoutOptIn &&
                       candidate.ffts_per_block > plan::implicit_batching(problem.precision);
  return (candidate.implementation.shared_bytes_per_fft > *allowed ? 1 + *options.memory_price : 1) *
         (opts_in ? kOptInPrice : 1);
}

void set_prices(std::span<Ranked> candidates, const RankOptions& options, std::optional<Problem> key) {
  std::map<unsigned, std::map<Workload, double>> least_ns;  // by tier, of those whose memory is free
  for (Ranked& ranked : candidates) {
    ranked.price = price_of({.candidate = ranked.candidate, .problem = key.value_or(ranked.problem)}, options);
    if (ranked.price > 1 || ranked.time_ns.size() < 2 || !free_bytes(ranked, options)) continue;
    for (const auto& [workload, time] : ranked.time_ns) {
      double& least = least_ns[ranked.tier].emplace(workload, time).first->second;
      least = std::min(least, time);
    }
  }
  for (Ranked& ranked : candidates) ranked.price *= price_of_shortfall(ranked, least_ns[ranked.tier]);
}

}  // namespace fftune::tool
