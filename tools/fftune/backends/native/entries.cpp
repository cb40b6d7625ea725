#include "backends/native/entries.hpp"

#include <fftune/plan/select.hpp>

namespace fftune::tool::native {
namespace {

plan::Plan plan_of(const Problem& key, const Ranked& ranked) {
  return *plan::decode(key, ranked.candidate.implementation.id);
}

/// Ranks as the fewest FFTs per block do, for implementations that are close at their best number.
std::vector<Ranked> in_default_order(const Problem& key, const std::vector<Ranked>& ordered,
                                     const RankOptions& options) {
  const double tie = options.tie;
  // With the price of a shortfall too, the two allowances would add up.
  const auto cost = [&](const Ranked& ranked) {
    return ranked.score * price_of({.candidate = ranked.candidate, .problem = key}, options);
  };
  std::vector<Ranked> left;
  std::map<std::pair<plan::Id, unsigned>, double> at_fewest;  // by id and tier
  std::set<plan::Id> seen;
  for (const Ranked& ranked : ordered) {
    const plan::Id id = ranked.candidate.implementation.id;
    if (seen.insert(id).second) left.push_back(ranked);
    if (ranked.candidate.ffts_per_block == plan::implicit_batching(key.precision))
      at_fewest.emplace(std::pair(id, ranked.tier), ranked.priced_score());
  }
  const auto fewest_score = [&](const Ranked& ranked) {
    const auto found = at_fewest.find({ranked.candidate.implementation.id, ranked.tier});
    return found == at_fewest.end() ? HUGE_VAL : found->second;
  };
  for (auto first = left.begin(); first != left.end() && first->fits_cap && first->basis != Basis::estimated; ++first) {
    const auto end =
        std::find_if(first, left.end(), [&](const Ranked& r) { return r.tier != first->tier || !r.fits_cap; });
    const double best = cost(std::ranges::min(std::span(first, end), {}, cost));
    const auto score = [&](const Ranked& r) {
      return cost(r) <= std::max(plan::close_to_best(), 1 + tie) * best ? fewest_score(r) : HUGE_VAL;
    };
    const double least = score(std::ranges::min(std::span(first, end), {}, score));
    const auto next = std::find_if(first, end, [&](const Ranked& r) { return score(r) <= least * (1 + tie); });
    std::rotate(first, next, next + 1);
  }
  return left;
}

/// A block of several FFTs passes 48 KiB only where that was seen to gain its price over a smaller block of the same
/// implementation.
void lower_unproven_suggestion(const Problem& key, const std::vector<Ranked>& all, Ranked& entry) {
  const unsigned most = plan::most_ffts_per_block(key, plan_of(key, entry), plan::kBytesWithoutOptIn);
  const auto is_smaller_block = [&](const Ranked& other) {
    return other.candidate.implementation == entry.candidate.implementation && other.candidate.ffts_per_block <= most &&
           other.tier == entry.tier;
  };
  const unsigned lowered = plan::planned_ffts_per_block(key, plan_of(key, entry), plan::kBytesWithoutOptIn);
  if (entry.candidate.ffts_per_block <= std::max(most, lowered) || std::ranges::any_of(all, is_smaller_block)) return;
  entry = {
      .candidate = {entry.candidate.implementation, lowered}, .tier = ~0U, .fits_cap = entry.fits_cap, .problem = key};
}

/// Tells whether a description could get to an entry past those that were shown before it.
class Shadows {
 public:
  /// Less memory does not always serve: not every description can have shuffles, or the drop-in header many rounds.
  bool is_selectable(const Problem& key, const Ranked& ranked) {
    const auto& [id, ept, threads, bytes] = ranked.candidate.implementation;
    const plan::Plan plan = plan_of(key, ranked);
    const auto [least, is_first] = least_bytes_.emplace(
        std::tuple(ept, threads, plan.transfer == plan::Transfer::shuffle, suits_drop_in(key, plan)), bytes);
    return std::exchange(least->second, std::min(least->second, bytes)) > bytes || is_first;
  }

 private:
  std::map<std::tuple<unsigned, unsigned, bool, bool>, unsigned> least_bytes_;
};

void add_worth_keeping(const Problem& key, const std::vector<Ranked>& ordered, std::set<plan::Id>& kept) {
  std::set<std::pair<unsigned, unsigned>> steps_seen;
  Shadows shadows;
  for (const Ranked& ranked : ordered) {
    const auto& [id, ept, threads, bytes] = ranked.candidate.implementation;
    const bool is_selectable = shadows.is_selectable(key, ranked) && ranked.basis != Basis::estimated;
    if (steps_seen.emplace(ept, shared_memory_step(bytes)).second || is_selectable) kept.insert(id);
  }
}

/// A search times most numbers with few implementations, and those may be poor ones. So each EPT's best also stands at
/// the numbers that it was not timed with, by a cautious estimate from its own time.
void add_estimates(const Problem& key, const std::vector<Ranked>& implementations, std::vector<Ranked>& timed,
                   const RankOptions& options) {
  constexpr double kCaution = 1.15;
  const unsigned ffts = timed.front().candidate.ffts_per_block;
  // A sweep searches at these numbers, so what it timed there stays first.
  const bool was_searched = std::ranges::count(searched_ffts_per_block(key), ffts) > 0;
  const Ranked best = order(timed, options.tie, options.cap).front();
  const double worst = std::ranges::max(timed, {}, &Ranked::priced_score).priced_score();
  std::set<std::pair<unsigned, bool>> seen;
  for (Ranked ranked : implementations) {
    const Candidate candidate{ranked.candidate.implementation, ffts};
    const plan::Plan plan = plan_of(key, ranked);
    if (ranked.tier != best.tier ||
        !seen.emplace(candidate.implementation.elements_per_thread, suits_drop_in(key, plan)).second)
      continue;
    if (std::ranges::count(timed, candidate, &Ranked::candidate) > 0 || plan::refuse_plan({key, {}, ffts}, plan))
      continue;
    const auto cycles = [&](unsigned number) { return plan::estimated_cycles(key, plan, number).score(); };
    ranked = {.candidate = candidate,
              .score = kCaution * ranked.score * cycles(ffts) / cycles(ranked.candidate.ffts_per_block),
              .tier = ranked.tier,
              .problem = key};
    ranked.price = price_of(ranked, options);
    if (was_searched) ranked.score = std::max(ranked.score, (1.01 + options.tie) * best.priced_score() / ranked.price);
    if (ranked.priced_score() < worst) timed.push_back(ranked);
  }
}

std::vector<Ranked> candidates_by_number(const Problem& key, const std::vector<Ranked>& all,
                                         const std::vector<Ranked>& implementations, RankOptions options) {
  // Whoever names a number gets a candidate within 10% of the best for it, with the usual tie.
  constexpr double kHighestPrice = 0.078;
  options.memory_price = std::min(options.memory_price.value_or(0), kHighestPrice);
  std::map<unsigned, std::vector<Ranked>> by_number;
  for (Ranked ranked : all) {
    ranked.price = price_of({.candidate = ranked.candidate, .problem = key}, options);
    if (ranked.basis != Basis::estimated) by_number[ranked.candidate.ffts_per_block].push_back(ranked);
  }
  std::vector<Ranked> chosen;
  for (auto& [ffts, timed] : by_number) {
    add_estimates(key, implementations, timed, options);
    Shadows shadows;
    for (const Ranked& ranked : order(timed, options.tie, options.cap)) {
      if (shadows.is_selectable(key, ranked)) chosen.push_back(ranked);
    }
  }
  return chosen;
}

}  // namespace

bool suits_drop_in(const Problem& problem, const plan::Plan& plan) {
  return !problem.cluster && !problem.convolution &&
         plan::admits(plan::cufftdx_limits({.problem = problem, .defaults = plan::Defaults::cufftdx}).steps[0], problem,
                      plan);
}

Entries choose_entries(const Problem& key, const std::vector<Ranked>& all, const RankOptions& options) {
  const auto under = [&](std::optional<unsigned> cap) {
    return in_default_order(key, order(all, options.tie, cap), options);
  };
  Entries entries{under(options.cap)};
  std::set<plan::Id> kept;
  add_worth_keeping(key, entries.implementations, kept);
  // A cap moves entries, and drops none.
  if (options.cap) add_worth_keeping(key, under(std::nullopt), kept);
  std::erase_if(entries.implementations,
                [&](const Ranked& ranked) { return !kept.contains(ranked.candidate.implementation.id); });
  entries.candidates = candidates_by_number(key, all, entries.implementations, options);
  if (options.memory_price > 0 && !options.cap) {
    for (Ranked& entry : entries.implementations) lower_unproven_suggestion(key, all, entry);
  }
  return entries;
}

}  // namespace fftune::tool::native
