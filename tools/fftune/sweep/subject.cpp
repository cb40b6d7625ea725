#include "sweep/subject.hpp"

namespace fftune::tool {
namespace {

/// Of the `turn`th of so many, counted from 0. Where they overlap, work under way may run on into the later turns.
Deadlines deadlines_of(const Budget& budget, size_t turn, size_t turns, bool overlaps) {
  // The finals compile nothing, and take little.
  const Clock::duration for_finals = std::min<Clock::duration>(budget.length / 10, std::chrono::seconds(4));
  const Clock::duration for_search = budget.length - for_finals;
  const double part = static_cast<double>(turn + 1) / static_cast<double>(turns);
  const Clock::time_point share = budget.start + std::chrono::duration_cast<Clock::duration>(for_search * part);
  return {share, overlaps ? budget.start + for_search : share, budget.start + budget.length};
}

}  // namespace

std::vector<ProblemSummary> sweep_all(const Subject& subject, std::span<const Scope> scopes,
                                      const CurrentDefaults& defaults, std::span<const SweepContext> contexts,
                                      std::optional<Budget> budget, const SweepListener& listener) {
  std::vector<ProblemSummary> summaries;
  const auto finished = [&](const Outcome& outcome) {
    listener.finished(outcome);
    summaries.push_back(summarise(outcome));
  };
  const size_t per_turn = subject.fills_gpu() ? contexts.size() : 1;
  const size_t turns = (scopes.size() + per_turn - 1) / per_turn;
  const auto start = [&](size_t index) -> std::unique_ptr<Task> {
    if (index == scopes.size()) return nullptr;
    const Deadlines deadlines =
        budget ? deadlines_of(*budget, index / per_turn, turns, !subject.fills_gpu()) : Deadlines();
    if (index > 0 && Clock::now() > deadlines.finals) return nullptr;
    // Those of one turn take the compilers by turns.
    return std::make_unique<Sweep>(contexts[index % contexts.size()], subject.space(scopes[index], defaults),
                                   subject.fills_gpu() ? 0 : index, deadlines, finished);
  };
  listener.started(scopes.size());
  run_tasks(contexts.front().workers, contexts.size(), subject.fills_gpu() ? 1 : kMostOpenPerGpu, start,
            listener.advanced);
  if (summaries.size() < scopes.size()) {
    listener.warn(fmt::format("the budget ran out before {} of {} problems; the same command goes on from here",
                              scopes.size() - summaries.size(), scopes.size()));
  }
  return summaries;
}

}  // namespace fftune::tool
