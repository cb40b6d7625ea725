#include "sweep/search.hpp"

#include "workloads/workload.hpp"

#include <algorithm>
#include <set>

namespace fftune::tool {
namespace {

constexpr double kClose = 1.08;

std::vector<Ranked> within(const Niche& niche, std::vector<Ranked> ranking) {
  std::erase_if(ranking, [&](const Ranked& ranked) { return !niche.holds(ranked.candidate); });
  return ranking;
}

std::vector<Ranked> by_score(std::vector<Ranked> ranking) {
  std::ranges::stable_sort(ranking, {}, &Ranked::score);
  return ranking;
}

/// The best few, with no implementation twice.
std::vector<Candidate> leaders(std::vector<Ranked> ranking, size_t most) {
  std::vector<Candidate> found;
  std::set<Implementation> seen;
  std::ranges::stable_sort(ranking, {}, &Ranked::priced_score);
  for (const Ranked& ranked : ranking) {
    if (found.size() < most && seen.insert(ranked.candidate.implementation).second) found.push_back(ranked.candidate);
  }
  return found;
}

/// Those that some cap would select: each takes a smaller step of shared memory than all that are faster.
std::vector<Candidate> pareto_front(const std::vector<Ranked>& ranking) {
  const auto step = [](const Candidate& candidate) {
    return shared_memory_step(candidate.implementation.shared_bytes_per_fft);
  };
  std::vector<Candidate> front;
  for (const Ranked& ranked : by_score(ranking)) {
    if (front.empty() || step(ranked.candidate) < step(front.back())) front.push_back(ranked.candidate);
  }
  return front;
}

std::vector<Ranked> by_time(std::vector<Ranked> ranking, Workload workload) {
  std::erase_if(ranking, [&](const Ranked& ranked) { return !ranked.time_ns.contains(workload); });
  std::ranges::stable_sort(ranking, {}, [&](const Ranked& ranked) { return ranked.time_ns.at(workload); });
  return ranking;
}

/// A ranking in one workload alone selects its fastest. These are the workloads in which the model can look for faster,
/// those first where it is least sure.
std::vector<std::pair<Workload, Goal>> workload_goals() {
  std::vector<std::pair<Workload, Goal>> goals;
  for (const auto estimate : {&plan::Cycles::conv, &plan::Cycles::stream, &plan::Cycles::resident}) {
    for (const Workload workload : builtin_workloads()) {
      if (row_of(workload).estimate == estimate) goals.emplace_back(workload, Goal{estimate});
    }
  }
  return goals;
}

std::vector<Ranked> under_cap(std::vector<Ranked> ranking) {
  std::erase_if(ranking, [](const Ranked& ranked) { return !ranked.fits_cap; });
  return ranking;
}

}  // namespace

std::optional<Candidate> first_admitted(const Scope& scope, const std::vector<Candidate>& candidates) {
  const auto first = std::ranges::find_if(candidates, [&](const Candidate& each) { return admits(scope, each); });
  return first == candidates.end() ? std::nullopt : std::optional(*first);
}

Search::Search(const Library& library, Scope scope)
    : scope_(std::move(scope)),
      space_(scope_.effort == Effort::incumbents ? nullptr : library.space(scope_)),
      niches_(space_ ? space_->niches() : std::vector<Niche>()) {}

std::vector<Candidate> Search::candidates(Phase phase, std::vector<Ranked> ranking) {
  // An incumbent from outside the scope is only there to be compared with.
  std::erase_if(ranking, [&](const Ranked& ranked) { return !admits(scope_, ranked.candidate); });
  if (phase != Phase::opening && (ranking.empty() || scope_.effort < Effort::standard)) return {};
  if (phase == Phase::finals) return final_candidates(ranking);

  constexpr size_t kPolishingNeighbours = 2;
  const auto before = std::ssize(tried_.all());
  if (phase == Phase::opening) try_opening();
  if (phase == Phase::refining) refine(ranking);
  if (phase == Phase::polishing) try_neighbours(leaders(ranking, 1).front(), Goal{}, kPolishingNeighbours);
  if (phase == Phase::refining || phase == Phase::polishing) try_in_niches(ranking);
  if (phase == Phase::polishing || phase == Phase::comparing) try_other_numbers(ranking);
  return {tried_.all().begin() + before, tried_.all().end()};
}

std::optional<Candidate> Search::untuned() const {
  if (space_) return first_admitted(scope_, scope_.incumbents);
  return scope_.incumbents.empty() ? std::nullopt : std::optional(scope_.incumbents.front());
}

void Search::try_opening() {
  const std::vector<Candidate> opening = space_ ? space_->opening() : std::vector<Candidate>();
  if (!opening.empty()) scope_.incumbents.push_back(opening.front());
  // A short budget leaves time for the first alone, so it must be one that can win.
  if (const std::optional<Candidate> first = untuned()) tried_.add(*first);
  for (const Candidate& candidate : scope_.incumbents) tried_.add(candidate);
  for (const Candidate& candidate : opening) {
    if (const std::optional<Candidate> wide = widened_for_transpose(scope_, candidate)) tried_.add(*wide);
    tried_.add(candidate);
  }
}

size_t Search::try_neighbours(const Candidate& candidate, Goal goal, size_t most) {
  size_t added = 0;
  for (const Candidate& neighbour : space_->neighbours(candidate, goal)) {
    if (added < most && tried_.add(neighbour)) ++added;
  }
  return added;
}

void Search::refine(const std::vector<Ranked>& ranking) {
  constexpr size_t kNeighboursByPlace[] = {3, 1};
  const auto visit = [&](const std::vector<Ranked>& rivals, Goal goal) {
    const std::vector<Candidate> best = leaders(rivals, std::size(kNeighboursByPlace));
    for (size_t place = 0; place < best.size(); ++place) try_neighbours(best[place], goal, kNeighboursByPlace[place]);
  };
  if (scope_.cap) visit(under_cap(ranking), Goal{.keeps_memory = true});
  visit(ranking, Goal{});
  if (scope_.effort == Effort::standard) return;
  for (const auto& [workload, goal] : workload_goals()) {
    const std::vector<Ranked> fastest = by_time(ranking, workload);
    if (!fastest.empty()) try_neighbours(fastest.front().candidate, goal, kNeighboursByPlace[0]);
  }
  for (const Candidate& candidate : pareto_front(ranking)) try_neighbours(candidate, Goal{.keeps_memory = true}, 1);
}

/// Each niche gets neighbours of its leader, and the implementation that leads with other numbers.
void Search::try_in_niches(const std::vector<Ranked>& ranking) {
  for (const Niche& niche : niches_) {
    for (const Candidate& leader : leaders(within(niche, ranking), 1))
      try_neighbours(leader, Goal{.niche = &niche}, niche.neighbours);
    if (!niche.ffts_per_block) continue;
    for (const Candidate& leader : leaders(within({std::nullopt, niche.allows}, ranking), 1)) {
      try_if_admitted({leader.implementation, *niche.ffts_per_block});
    }
  }
}

/// A description gets the best that was timed with its number, so no number may be left to a poor one. And `explain`
/// compares the finalists at one number.
void Search::try_other_numbers(const std::vector<Ranked>& ranking) {
  for (const Candidate& finalist : finalists(ranking)) tried_.add(with_fewest_ffts(finalist));
  if (niches_.empty()) return;
  const Ranked& winner = ranking.front();

  std::set<unsigned> numbers;
  for (const Ranked& ranked : ranking) {
    const Candidate rival{winner.candidate.implementation, ranked.candidate.ffts_per_block};
    const bool is_poor = numbers.insert(rival.ffts_per_block).second && ranked.score > kClose * winner.score;
    if (is_poor && rival.shared_memory_size() <= plan::kBytesWithoutOptIn) try_if_admitted(rival);
  }
}

void Search::try_if_admitted(const Candidate& candidate) {
  if (admits(scope_, candidate)) tried_.add(candidate);
}

std::vector<Candidate> Search::finalists(const std::vector<Ranked>& ranking) const {
  CandidateList list;
  list.add(ranking.front().candidate);
  for (const Candidate& candidate : pareto_front(ranking)) list.add(candidate);
  for (const Niche& niche : niches_) {
    const std::vector<Ranked> own = within(niche, ranking);
    if (!own.empty()) list.add(own.front().candidate);
  }
  list.add(*untuned());
  return list.all();
}

/// Clocks drift by several percent. A close rival that kept its one lucky timing could overtake a finalist's median.
std::vector<Candidate> Search::final_candidates(const std::vector<Ranked>& ranking) const {
  constexpr size_t kMostRivals = 16;
  CandidateList list;
  for (const Candidate& finalist : finalists(ranking)) {
    list.add(finalist);
    list.add(with_fewest_ffts(finalist));
  }
  for (const Candidate& candidate : scope_.incumbents) list.add(candidate);
  for (const auto& [workload, goal] : workload_goals()) {
    const std::vector<Ranked> fastest = by_time(ranking, workload);
    for (size_t place = 0; place < std::min<size_t>(fastest.size(), 2); ++place) list.add(fastest[place].candidate);
  }
  for (const Niche& niche : niches_) {
    for (const Candidate& candidate : leaders(within(niche, ranking), 3)) list.add(candidate);
  }
  for (const std::vector<Ranked>& rivals : {by_score(under_cap(ranking)), by_score(ranking)}) {
    for (size_t place = 0; place < std::min(rivals.size(), kMostRivals); ++place) {
      if (rivals[place].score <= kClose * rivals.front().score) list.add(rivals[place].candidate);
    }
  }
  return list.all();
}

Candidate Search::with_fewest_ffts(const Candidate& candidate) const {
  const unsigned fewest = plan::implicit_batching(scope_.problem.precision);
  return nearest_candidate(scope_, candidate.implementation, fewest).value_or(candidate);
}

}  // namespace fftune::tool
