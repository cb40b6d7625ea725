#include <algorithm>
#include <set>
#include <tuple>

#include "rank/rank.hpp"

namespace fftune::tool {
namespace {

auto tie_break(const Ranked& ranked) {
  const auto& [implementation, ffts_per_block] = ranked.candidate;
  const unsigned bytes = ranked.variant ? block_bytes(ranked) : implementation.shared_bytes_per_fft;
  return std::tuple(shared_memory_step(bytes), ranked.variant ? 0 : bytes, ranked.score, implementation.id,
                    ffts_per_block);
}

/// The best remaining score only rises, so a candidate that has come within the tie stays within it.
void append_in_order(std::span<Ranked> by_score, double tie, std::vector<Ranked>& ordered) {
  std::set<std::pair<decltype(tie_break(by_score[0])), size_t>> within_tie;
  std::vector<bool> taken(by_score.size());
  size_t admitted = 0;
  for (size_t best = 0; best < by_score.size();) {
    const double threshold = by_score[best].score * (1 + tie);
    for (; admitted < by_score.size() && by_score[admitted].score <= threshold; ++admitted) {
      within_tie.emplace(tie_break(by_score[admitted]), admitted);
    }
    const size_t next = within_tie.extract(within_tie.begin()).value().second;
    taken[next] = true;
    ordered.push_back(std::move(by_score[next]));
    while (best < by_score.size() && taken[best]) ++best;
  }
}

}  // namespace

unsigned shared_memory_step(unsigned shared_bytes_per_fft) {
  return plan::ceil_log2(shared_bytes_per_fft);
}

std::vector<Ranked> order(std::vector<Ranked> candidates, double tie, std::optional<unsigned> cap) {
  for (Ranked& ranked : candidates) ranked.fits_cap = !cap || block_bytes(ranked) <= *cap;
  const auto group = [](const Ranked& ranked) {
    return std::pair(ranked.fits_cap ? 0 : block_bytes(ranked), ranked.tier);
  };
  std::sort(candidates.begin(), candidates.end(), [&](const Ranked& a, const Ranked& b) {
    return std::pair(group(a), a.score) < std::pair(group(b), b.score);
  });
  std::vector<Ranked> ordered;
  ordered.reserve(candidates.size());
  for (auto first = candidates.begin(); first != candidates.end();) {
    const auto last = std::find_if(first, candidates.end(), [&](const Ranked& r) { return group(r) != group(*first); });
    append_in_order({first, last}, tie, ordered);
    first = last;
  }
  return ordered;
}

}  // namespace fftune::tool
