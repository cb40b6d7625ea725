#include "sweep/problems.hpp"

namespace fftune::tool {

namespace {

/// Those that descriptions are likeliest to get, where the library has a second launch bound for them.
std::vector<Candidate> worth_bounding(const Outcome& outcome, const Library& library) {
  constexpr size_t kFirstPlaces = 2;
  const unsigned fewest = plan::implicit_batching(outcome.problem.precision);
  CandidateList list;
  size_t with_fewest = 0;
  for (const Ranked& ranked : outcome.ranking) {
    const bool leads = &ranked < outcome.ranking.data() + kFirstPlaces;
    const bool leads_with_fewest = ranked.candidate.ffts_per_block == fewest && with_fewest++ < kFirstPlaces;
    if ((leads || leads_with_fewest) && ranked.basis == Basis::measured &&
        library.blocks_per_sm(outcome.problem, ranked.candidate) > 0)
      list.add(ranked.candidate);
  }
  return list.all();
}

/// The search, and then its finalists with a second launch bound.
class ProblemTask final : public Task {
 public:
  ProblemTask(const SweepContext& context, const Scope& scope, size_t priority,
              std::optional<Clock::time_point> deadline, std::function<void(const Outcome&)> finished)
      : context_(context), priority_(priority), deadline_(deadline), finished_(std::move(finished)) {
    search_.emplace(context, scope, priority, deadline, [this](const Outcome& outcome) { outcome_ = outcome; });
  }

  bool advance() override {
    if (search_ && search_->advance()) return true;
    if (search_ && will_bound()) {
      const Scope finalists{.problem = outcome_.problem,
                            .effort = Effort::incumbents,
                            .incumbents = worth_bounding(outcome_, context_.library)};
      bounded_.emplace(*context_.bounded, finalists, priority_, std::nullopt, [this](const Outcome& more) {
        outcome_.added += more.added;
        std::ranges::copy(more.measurements, std::back_inserter(outcome_.measurements));
      });
    }
    search_.reset();
    if (bounded_ && bounded_->advance()) return true;
    finished_(outcome_);
    return false;
  }

  double problems_done() const override {
    constexpr double kSearchShare = 0.97;
    return kSearchShare * (search_ ? search_->problems_done() : 1);
  }

  std::vector<Program> likely_programs() const override {
    if (!search_) return {};
    std::vector<Program> programs = search_->likely_programs();
    if (search_->phase() < Phase::comparing || !will_bound()) return programs;
    const Outcome outcome = search_->outcome();
    if (outcome.added == 0) return programs;
    for (Build& build : context_.bounded->writer.builds(outcome.problem, worth_bounding(outcome, context_.library)))
      programs.push_back(std::move(build.program));
    return programs;
  }

 private:
  bool will_bound() const {
    return context_.bounded != nullptr && Clock::now() < deadline_.value_or(Clock::time_point::max());
  }

  const SweepContext& context_;
  size_t priority_;
  std::optional<Clock::time_point> deadline_;
  std::function<void(const Outcome&)> finished_;
  Outcome outcome_;
  std::optional<ProblemSweep> search_;
  std::optional<ProblemSweep> bounded_;
};

}  // namespace

std::vector<ProblemSummary> sweep_problems(std::span<const SweepContext> contexts, std::span<const Scope> scopes,
                                           const Incumbents& incumbents, std::optional<Clock::duration> budget,
                                           const SweepListener& listener) {
  const Clock::time_point began = Clock::now();
  std::vector<ProblemSummary> summaries;
  const auto finished = [&](const Outcome& outcome) {
    listener.finished(outcome);
    summaries.push_back(summarise(outcome));
  };
  const auto start = [&](size_t index) -> std::unique_ptr<Task> {
    if (index == scopes.size() || (budget && index > 0 && Clock::now() > began + *budget)) return nullptr;
    // A tenth is kept for the finals.
    const double share = 0.9 * static_cast<double>(index + 1) / static_cast<double>(scopes.size());
    const auto deadline =
        budget ? std::optional(began + std::chrono::duration_cast<Clock::duration>(*budget * share)) : std::nullopt;
    Scope scope = scopes[index];
    scope.incumbents = incumbents.of(scope);
    return std::make_unique<ProblemTask>(contexts[index % contexts.size()], scope, index, deadline, finished);
  };
  listener.started(scopes.size());
  run_tasks(contexts.front().workers, contexts.size(), start, listener.advanced);
  if (summaries.size() < scopes.size()) {
    listener.warn(fmt::format("the budget ran out before {} of {} problems; the same command goes on from here",
                              scopes.size() - summaries.size(), scopes.size()));
  }
  return summaries;
}

}  // namespace fftune::tool
