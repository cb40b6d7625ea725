#include "sweep/openings.hpp"

#include <deque>
#include <future>

namespace fftune::tool {

std::vector<Opening> find_openings(const Library& library, std::vector<Scope> scopes, const Incumbents& incumbents,
                                   std::optional<Clock::duration> budget, unsigned jobs,
                                   const SweepListener& listener) {
  constexpr std::chrono::seconds kUsualBudget{30};
  const Clock::time_point deadline = Clock::now() + budget.value_or(kUsualBudget);
  std::vector<Opening> openings;
  std::deque<std::future<Opening>> pending;
  listener.started(scopes.size());
  const auto take = [&] {
    openings.push_back(pending.front().get());
    pending.pop_front();
    listener.advanced(static_cast<double>(openings.size()));
  };
  size_t index = 0;
  for (; index < scopes.size() && (index == 0 || Clock::now() < deadline); ++index) {
    if (pending.size() == jobs) take();
    scopes[index].incumbents = incumbents.of(scopes[index]);

    const auto list = [&library, &scope = scopes[index]] {
      return Opening{scope.problem, Search(library, scope).candidates(Phase::opening, {})};
    };
    pending.push_back(std::async(library.lists_slowly() ? std::launch::async : std::launch::deferred, list));
  }
  while (!pending.empty()) take();
  if (index == scopes.size()) return openings;

  listener.warn(fmt::format(
      "{} of {} problems list only their first candidate; for the rest, name fewer or give a longer --budget",
      scopes.size() - index, scopes.size()));
  for (Scope& scope : std::span(scopes).subspan(index)) {
    scope.effort = Effort::incumbents;
    const std::optional<Candidate> first = first_admitted(scope, incumbents.of(scope));
    openings.push_back({scope.problem, {first ? *first : library.space(scope)->opening().front()}, false});
  }
  return openings;
}

}  // namespace fftune::tool
