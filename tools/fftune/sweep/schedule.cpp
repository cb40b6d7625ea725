#include "sweep/schedule.hpp"

#include <list>

#include "sweep/progress.hpp"
#include "system/console.hpp"

namespace fftune::tool {
namespace {

/// Where all is cached, nothing waits for a compiler, and every problem would be opened at once.
constexpr size_t kMostOpenPerGpu = 16;

class Budget {
 public:
  Budget(std::optional<Clock::duration> total, size_t problems) : total_(total), problems_(problems) {}

  /// When the problem with this index stops compiling. A tenth is kept for the finals.
  std::optional<Clock::time_point> deadline(size_t index) const {
    if (!total_) return std::nullopt;
    const double share = 0.9 * static_cast<double>(index + 1) / static_cast<double>(problems_);
    return start_ + std::chrono::duration_cast<Clock::duration>(*total_ * share);
  }

  bool is_spent() const { return total_ && Clock::now() > start_ + *total_; }

 private:
  std::optional<Clock::duration> total_;
  size_t problems_;
  Clock::time_point start_ = Clock::now();
};

/// Returns how many problems were started.
size_t run_problems(std::span<const SweepContext> contexts, std::span<const Scope> scopes,
                    std::optional<Clock::duration> total, const std::function<void(Outcome)>& finished) {
  Workers& workers = contexts.front().workers;
  const Budget budget(total, scopes.size());
  Progress progress(scopes.size(), total);
  std::list<ProblemSweep> open;
  size_t started = 0;
  const auto has_more = [&] { return started < scopes.size() && (started == 0 || !budget.is_spent()); };
  while (has_more() || !open.empty()) {
    if (has_more() && open.size() < kMostOpenPerGpu * contexts.size() && workers.wants_programs()) {
      open.emplace_back(contexts[started % contexts.size()], scopes[started], started, budget.deadline(started));
      ++started;
    }
    workers.step();
    double fractions = 0;
    for (auto problem = open.begin(); problem != open.end();) {
      if (problem->advance()) {
        fractions += (problem++)->fraction_done();
        continue;
      }
      Outcome outcome = problem->outcome();
      problem = open.erase(problem);
      progress.finished(outcome);
      finished(std::move(outcome));
    }
    progress.update(fractions);
  }
  return started;
}

}  // namespace

void sweep_problems(const SweepContext& context, std::span<const Scope> scopes, std::optional<Clock::duration> budget,
                    const std::function<void(Outcome)>& finished) {
  sweep_problems(std::span(&context, 1), scopes, budget, finished);
}

void sweep_problems(std::span<const SweepContext> contexts, std::span<const Scope> scopes,
                    std::optional<Clock::duration> budget, const std::function<void(Outcome)>& finished) {
  const size_t started = run_problems(contexts, scopes, budget, finished);
  if (started == scopes.size()) return;
  warn(fmt::format("the budget ran out before {} of {} problems; the same command goes on from here",
                   scopes.size() - started, scopes.size()));
}

}  // namespace fftune::tool
