#include "sweep/problem_sweep.hpp"

#include <algorithm>
#include <random>

#include "model/description.hpp"
#include "pool/compiler_log.hpp"

namespace fftune::tool {
namespace {

/// With the first timing, a finalist's median is of five.
constexpr unsigned kFinalRounds = 4;

Phase after(Phase phase) {
  return static_cast<Phase>(static_cast<int>(phase) + 1);
}

Fault as_fault(const Reply& reply) {
  const auto* failure = std::get_if<CompileFailure>(&reply);
  return failure != nullptr ? Fault{Status::compile_failed, first_error(failure->log)} : std::get<Fault>(reply);
}

}  // namespace

ProblemSweep::ProblemSweep(const SweepContext& context, const Scope& scope, size_t priority,
                           std::optional<Clock::time_point> deadline, std::function<void(const Outcome&)> finished)
    : context_(context),
      scope_(scope),
      priority_(priority),
      deadline_(deadline),
      finished_(std::move(finished)),
      search_(context.library, scope),
      ledger_(context.store, context.run, scope.problem, context.failures) {
  start_phase();
}

bool ProblemSweep::advance() {
  while (answered_ == submitted_) {
    if (time_disturbed_again()) continue;
    // The later phases are steered by times.
    if (phase_ == Phase::finals || !context_.run->gpu) {
      finished_(outcome());
      return false;
    }
    phase_ = is_late() ? Phase::finals : after(phase_);
    start_phase();
  }
  return true;
}

double ProblemSweep::problems_done() const {
  const double within = static_cast<double>(answered_) / static_cast<double>(std::max<size_t>(submitted_, 1));
  if (!context_.run->gpu) return within;
  // Each phase takes about half of the time that is left.
  return 1 - std::ldexp(1 - within / 2, -static_cast<int>(phase_));
}

std::vector<Program> ProblemSweep::likely_programs() const {
  // A sweep that only retraces its steps needs nothing new.
  if (!context_.run->gpu || ledger_.added() == 0 || phase_ >= Phase::comparing || is_late()) return {};
  const std::vector<Ranked> ranking = ranking_of_first_times();
  Search search = search_;
  std::vector<Program> programs;
  for (Phase phase = after(phase_); phase < Phase::finals; phase = after(phase)) {
    for (Build& build : context_.writer.builds(scope_.problem, search.candidates(phase, ranking)))
      programs.push_back(std::move(build.program));
  }
  return programs;
}

Outcome ProblemSweep::outcome() const {
  Outcome outcome{scope_.problem, ledger_.measurements(), ledger_.added()};
  outcome.ranking = rank(outcome.measurements, context_.ranking);
  outcome.untuned = search_.untuned();
  const auto winner =
      std::ranges::find_if(outcome.ranking, [&](const Ranked& ranked) { return admits(scope_, ranked.candidate); });
  if (winner != outcome.ranking.end()) outcome.winner = *winner;
  for (const auto& [candidate, compiled] : compiled_) outcome.launches[candidate] = compiled.launches;
  return outcome;
}

/// Once each, and only if the GPU is well again. Returns whether there were any.
bool ProblemSweep::time_disturbed_again() {
  if (!context_.run->gpu || is_late()) return false;
  for (const auto& [candidate, compiled] : compiled_) {
    if (ledger_.has_only_disturbed_times(candidate) && context_.workers.troubles(context_.gpu).empty() &&
        timed_again_.insert(candidate).second)
      time(candidate);
  }
  return answered_ < submitted_;
}

std::vector<Ranked> ProblemSweep::ranking_of_first_times() const {
  std::vector<Measurement> firsts = ledger_.measurements();
  std::set<std::tuple<Candidate, Workload, Status, bool>> seen;
  std::erase_if(firsts, [&](const Measurement& row) {
    return !seen.emplace(row.candidate, row.workload, row.status, is_disturbed(row)).second;
  });
  return rank(firsts, context_.ranking);
}

void ProblemSweep::start_phase() {
  submitted_ = answered_ = 0;
  const std::vector<Candidate> candidates = search_.candidates(phase_, ranking_of_first_times());
  if (phase_ == Phase::finals) return run_finals(candidates);
  std::vector<Build> builds = context_.writer.builds(scope_.problem, candidates);
  // A phase lasts until its slowest compile ends, so those go early. But an interrupted sweep must have timed what it
  // would replace, and a deadline wants the most promising first.
  const auto urgency = [&](const Build& build) {
    const Candidate& candidate = build.candidates.front();
    const bool is_incumbent = candidate == search_.untuned() || std::ranges::count(scope_.incumbents, candidate) > 0;
    return is_incumbent ? std::numeric_limits<unsigned>::max() : candidate.implementation.elements_per_thread;
  };
  if (!deadline_) std::ranges::stable_sort(builds, std::greater{}, urgency);
  for (Build& build : builds) compile(std::make_shared<const Build>(std::move(build)));
}

void ProblemSweep::submit(Job job) {
  ++submitted_;
  job.gpu = context_.gpu;
  job.done = [this, done = std::move(job.done)](const Reply& reply) {
    ++answered_;
    done(reply);
  };
  job.withdraw = [this, withdraw = std::move(job.withdraw)] {
    const bool withdrawn = withdraw();
    if (withdrawn) ++answered_;
    return withdrawn;
  };
  context_.workers.submit(std::move(job));
}

void ProblemSweep::compile(const std::shared_ptr<const Build>& build) {
  // Until there is a cubin, and for good if the compile fails, the program's hash stands for it.
  const std::uint64_t program_hash = hash_of(build->program, context_.compiler);
  for (const Candidate& candidate : build->candidates) ledger_.enter(candidate, program_hash);
  if (ledger_.is_ruled_out(build->candidates.front())) return;

  const auto done = [this, build](const Reply& reply) {
    for (size_t index = 0; index < build->candidates.size(); ++index) {
      if (const auto* binary = std::get_if<Binary>(&reply)) {
        take_binary(build, *binary, index);
      } else {
        record_fault(build->candidates[index], reply);
      }
    }
  };
  // However short the budget, a problem gets one candidate.
  const bool is_first = phase_ == Phase::opening && submitted_ == 0;
  Job job{build->program, done, priority_, [this, is_first] { return !is_first && is_late(); }};
  job.can_be_abandoned = context_.end.has_value();
  submit(std::move(job));
}

void ProblemSweep::take_binary(const std::shared_ptr<const Build>& build, const Binary& binary, size_t index) {
  const Candidate& candidate = build->candidates[index];
  Compiled& compiled = compiled_[candidate] = {build, index, context_.writer.launches(*build, binary, index)};
  unsigned shared_bytes = 0;
  for (size_t i = 0; i < compiled.launches.size(); ++i) {
    const CompiledKernel& kernel = binary.kernels[index * compiled.launches.size() + i];
    shared_bytes = std::max(shared_bytes, compiled.launches[i].dynamic_shared_bytes + kernel.static_shared_bytes);
    const plan::BlockResources block{candidate.block_threads(scope_.problem.precision), kernel.registers, shared_bytes};
    const plan::Occupancy occupancy = plan::occupancy(plan::architecture(scope_.problem.sm), block);
    compiled.resources.push_back({kernel.registers, kernel.spill_bytes, occupancy.blocks_per_sm});
  }

  ledger_.enter(candidate, binary.hash);
  if (ledger_.is_ruled_out(candidate)) return;
  if (const std::optional<std::string> reason = reason_to_prune(candidate, shared_bytes)) {
    if (times_with(candidate, Status::pruned) == 0) ledger_.record(rows(candidate, Status::pruned, *reason));
  } else if (!context_.run->gpu) {
    if (times_with(candidate, Status::compiled) == 0) ledger_.record(rows(candidate, Status::compiled, ""));
  } else if (times_with(candidate, Status::ok) == 0) {
    time(candidate);
  }
}

std::optional<std::string> ProblemSweep::reason_to_prune(const Candidate& candidate, unsigned shared_bytes) const {
  const std::vector<Resources>& resources = compiled_.at(candidate).resources;
  if (std::ranges::count(resources, 0, &Resources::blocks_per_sm) > 0) {
    const unsigned dynamic_bytes =
        std::ranges::max(compiled_.at(candidate).launches, {}, &Launch::dynamic_shared_bytes).dynamic_shared_bytes;
    return describe_excess(shared_bytes - dynamic_bytes, dynamic_bytes, scope_.problem.sm)
        .value_or("a block needs more registers than the SM has");
  }
  // Ranking adds the kernel's bytes by a formula, and would take this one to fit the cap.
  if (scope_.cap && shared_bytes > *scope_.cap && fits_cap(scope_, candidate)) {
    return fmt::format("the kernel's shared memory takes it to {} bytes, over the cap", shared_bytes);
  }
  return std::nullopt;
}

/// Round after round, each in a new order, so that drift falls on all alike.
void ProblemSweep::run_finals(const std::vector<Candidate>& finalists) {
  std::vector<Candidate> order = finalists;
  std::erase_if(order, [&](const Candidate& candidate) { return !compiled_.contains(candidate); });
  std::mt19937 random(scope_.problem.size);
  for (unsigned round = 1; round <= kFinalRounds; ++round) {
    std::ranges::shuffle(order, random);
    for (const Candidate& candidate : order) {
      if (times_with(candidate, Status::ok) <= round) time(candidate);
    }
  }
}

void ProblemSweep::time(const Candidate& candidate, unsigned rebuilds) {
  const auto done = [this, candidate, rebuilds](const Reply& reply) {
    if (std::holds_alternative<CubinLost>(reply)) return rebuild_and_time(candidate, rebuilds + 1);
    if (std::holds_alternative<Fault>(reply)) return record_fault(candidate, reply);
    record_timings(candidate, std::get<Timings>(reply));
  };
  submit({.request = TimingRequest{scope_.problem, compiled_.at(candidate).launches, context_.user},
          .done = done,
          .withdraw = [this, candidate] { return ledger_.is_ruled_out(candidate) || is_too_late_to_time(); }});
}

/// Never before one candidate has a time.
bool ProblemSweep::is_too_late_to_time() const {
  if (!context_.end || (phase_ == Phase::finals ? Clock::now() < *context_.end : !is_late())) return false;
  return std::ranges::any_of(compiled_, [&](const auto& entry) { return times_with(entry.first, Status::ok) > 0; });
}

void ProblemSweep::rebuild_and_time(const Candidate& candidate, unsigned rebuilds) {
  constexpr unsigned kMostRebuilds = 5;
  if (rebuilds > kMostRebuilds) throw lost_from_cache();
  const auto done = [this, candidate, rebuilds](const Reply& reply) {
    const auto* binary = std::get_if<Binary>(&reply);
    if (binary == nullptr) return record_fault(candidate, reply);
    Compiled& compiled = compiled_.at(candidate);
    compiled.launches = context_.writer.launches(*compiled.build, *binary, compiled.index);
    time(candidate, rebuilds);
  };
  submit({compiled_.at(candidate).build->program, done, priority_});
}

void ProblemSweep::record_fault(const Candidate& candidate, const Reply& reply) {
  const Fault fault = as_fault(reply);
  ledger_.record(rows(candidate, fault.status, fault.message));
}

void ProblemSweep::record_timings(const Candidate& candidate, const Timings& timings) {
  std::vector<Measurement> measurements = rows(candidate, Status::ok, "");
  for (size_t i = 0; i < measurements.size(); ++i) {
    const Timing& timing = timings.each.at(i);
    measurements[i].status = timing.status;
    measurements[i].batch = timing.batch;
    measurements[i].time_ns = timing.time_ns;
    measurements[i].error = timing.error;
    measurements[i].message = timing.status == Status::ok ? context_.workers.troubles(context_.gpu) : timing.message;
  }
  ledger_.record(std::move(measurements));
}

/// One for each workload.
std::vector<Measurement> ProblemSweep::rows(const Candidate& candidate, Status status,
                                            const std::string& message) const {
  const auto compiled = compiled_.find(candidate);
  std::vector<Measurement> measurements;
  for (const Workload workload : context_.writer.kernels().workloads) {
    Measurement measurement{.candidate = candidate, .workload = workload, .status = status, .message = message};
    if (compiled != compiled_.end()) measurement.resources = compiled->second.resources[measurements.size()];
    measurements.push_back(std::move(measurement));
  }
  return measurements;
}

/// How often the candidate has had this status in all of the workloads.
unsigned ProblemSweep::times_with(const Candidate& candidate, Status status) const {
  unsigned fewest = std::numeric_limits<unsigned>::max();
  for (const Workload workload : context_.writer.kernels().workloads) {
    fewest = std::min(fewest, ledger_.count(candidate, workload, status));
  }
  return fewest;
}

}  // namespace fftune::tool
