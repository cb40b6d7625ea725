#include "backends/inheritance.hpp"

#include <algorithm>
#include <fftune/plan/records.hpp>
#include <set>

namespace fftune::tool {
namespace {

/// Only an implementation with a lasting id is the same on another SM.
bool fits(const Variant& variant, unsigned sm, const Backend& backend) {
  if (!backend.traits.has_lasting_ids || !variant.launch) return false;
  const auto& [x, y, z] = variant.launch->cluster;
  const unsigned most_bytes = plan::architecture(sm).shared_bytes_per_block;
  if (variant.launch->block_bytes() > most_bytes || x * y * z > plan::most_blocks_per_cluster(sm)) return false;
  return std::ranges::all_of(moved_to(variant, sm).ffts, [&](const ChosenFft& fft) {
    return fft.candidate.shared_memory_size() <= most_bytes &&
           !backend.find_flaw(fft.problem, fft.candidate.implementation);
  });
}

}  // namespace

std::vector<Ranked> selectable_variants(const std::vector<Ranked>& ranking, const Library& library) {
  std::vector<Ranked> kept;
  std::ranges::copy_if(ranking, std::back_inserter(kept), [&](const Ranked& ranked) {
    return ranked.variant && library.inclusion(problem_of_candidate(ranked), ranked.candidate);
  });
  return kept;
}

SweptVariant as_swept(const Ranked& ranked) {
  return {*ranked.variant, ranked.basis == Basis::measured ? std::optional(ranked.score) : std::nullopt};
}

Variant moved_to(Variant variant, unsigned sm) {
  for (ChosenFft& fft : variant.ffts) fft.problem.sm = sm;
  return variant;
}

std::optional<size_t> variant_for(unsigned sm, std::span<const SweptVariant> swept, const Backend& backend) {
  if (const auto own = std::ranges::find(swept, sm, &SweptVariant::sm); own != swept.end()) return own - swept.begin();
  std::set<unsigned> timed;
  for (const SweptVariant& each : swept) {
    if (each.time_ns) timed.insert(each.sm());
  }
  const auto is_better_source = [&](unsigned a, unsigned b) {
    return timed.contains(a) != timed.contains(b) ? timed.contains(a) : plan::is_nearer_sm(sm, a, b);
  };
  std::optional<size_t> best;
  for (size_t place = 0; place < swept.size(); ++place) {
    if (best && !is_better_source(swept[place].sm(), swept[*best].sm())) continue;
    if (fits(swept[place].variant, sm, backend)) best = place;
  }
  return best;
}

std::vector<SmRange> variants_by_sm(std::span<const SweptVariant> swept, const Backend& backend) {
  // Far past the last SM with limits of its own, from which on nothing changes.
  constexpr unsigned kLastSm = 2000;
  std::vector<SmRange> ranges;
  for (unsigned sm = plan::kOldestSm; sm <= kLastSm; sm += kSmStep) {
    const std::optional<size_t> place = variant_for(sm, swept, backend);
    if (ranges.empty() || ranges.back().place != place) ranges.push_back({sm, place});
  }
  return ranges;
}

}  // namespace fftune::tool
