#include "user_kernel/fft_options.hpp"

#include <algorithm>
#include <cmath>

#include "backends/candidate_list.hpp"

namespace fftune::tool {
namespace {

unsigned ept_of(const Candidate& candidate) {
  return candidate.implementation.elements_per_thread;
}

/// Each implementation once, with the FFTs per block that it was first suggested with. The most promising come first.
std::vector<Candidate> promising_candidates(const Library& library, const Scope& scope) {
  const std::unique_ptr<Space> space = library.space(scope);
  std::vector<Candidate> found;
  std::set<Implementation> seen;
  const auto add = [&](const std::vector<Candidate>& candidates) {
    for (const Candidate& candidate : candidates) {
      if (admits(scope, candidate) && seen.insert(candidate.implementation).second) found.push_back(candidate);
    }
  };
  add(scope.required);
  add(space->opening());
  std::set<unsigned> epts;
  for (size_t index = 0, opened = found.size(); index < opened; ++index) {
    if (epts.insert(ept_of(found[index])).second) add(space->neighbours(found[index], Goal{}));
  }
  return found;
}

}  // namespace

std::vector<FftOption> fft_options(const Library& library, const Scope& scope, size_t most_implementations) {
  constexpr double kForEachPlace = 0.002;
  constexpr double kForEachPlaceInItsEpt = 0.01;
  constexpr double kForEachDoublingOfTheBlock = 0.02;

  // A requirement may leave only some EPTs, so they take turns.
  std::multimap<size_t, std::pair<Candidate, double>> by_turn;
  std::map<unsigned, size_t> turns;
  for (const Candidate& candidate : promising_candidates(library, scope)) {
    const size_t turn = turns[ept_of(candidate)]++;
    const double handicap =
        kForEachPlace * static_cast<double>(by_turn.size()) + kForEachPlaceInItsEpt * static_cast<double>(turn);
    by_turn.emplace(turn, std::pair(candidate, handicap));
  }
  std::vector<FftOption> options;
  size_t taken = 0;
  for (const auto& [turn, entry] : by_turn) {
    const auto& [implementation, suggested] = entry.first;
    const std::optional<Inclusion> inclusion = library.inclusion(scope.problem, entry.first);
    if (!inclusion || (++taken > most_implementations && turn > 0)) continue;
    for (const unsigned ffts : ffts_per_block_options(scope, implementation, suggested)) {
      const double doublings = std::abs(std::log2(static_cast<double>(ffts) / suggested));
      options.push_back({{implementation, ffts},
                         inclusion->macro,
                         entry.second + kForEachDoublingOfTheBlock * doublings,
                         scope.problem});
    }
  }
  std::ranges::stable_sort(options, {}, &FftOption::handicap);
  return options;
}

}  // namespace fftune::tool
