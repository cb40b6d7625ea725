#include "sweep/engine.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "pool/compiler_log.hpp"
#include "system/hash.hpp"

namespace fftune::tool {
namespace {

/// A finalist's time is the median of so many.
constexpr unsigned kFinalTimings = 5;

/// It follows what the compiler read, so that a failure is past once that is mended.
std::uint64_t hash_of_failure(std::uint64_t program_hash, const CompileFailure& failure) {
  std::string hashes = hex(program_hash);
  for (const FileRead& file : failure.files) hashes += hex(file.hash);
  return hash_of(hashes);
}

}  // namespace

void SourceWatch::see(const std::vector<FileRead>& files) {
  for (const auto& [path, hash] : files) {
    if (hashes_.emplace(path, hash).first->second != hash)
      throw bad_environment("{} has changed during the sweep; run this again", printable(path));
  }
}

Sweep::Sweep(const SweepContext& context, std::unique_ptr<SweepSpace> space, size_t priority, Deadlines deadlines,
             std::function<void(const Outcome&)> finished)
    : context_(context),
      space_(std::move(space)),
      priority_(priority),
      deadlines_(deadlines),
      finished_(std::move(finished)),
      ledger_(context.store, context.run, space_->problem(), context.failures) {
  search();
}

bool Sweep::advance() {
  if (stage_ == Stage::search && !search()) stage_ = Stage::finals;
  if (stage_ == Stage::finals && is_idle() && !time_disturbed_again() && !run_round_of_finals()) conclude();
  // This waits for the GPU, so it comes last: the compilers have their work by now.
  if (!awaiting_reference_.empty()) {
    reference_ = space_->verified_reference(context_.workers, context_.gpu);
    is_reference_verified_ = true;
    for (const Errand& errand : std::exchange(awaiting_reference_, {})) time(errand);
  }
  if (stage_ != Stage::sequel || (sequel_ && sequel_->advance())) return true;
  finished_(outcome_);
  return false;
}

double Sweep::problems_done() const {
  constexpr double kShareOfSearch = 0.95;
  if (stage_ != Stage::search) return kShareOfSearch;
  const double of_time = std::chrono::duration<double>(Clock::now() - began_) / (deadlines_.share - began_);
  return kShareOfSearch * std::clamp(std::max(of_time, space_->fraction_done(open_jobs_)), 0.0, 1.0);
}

std::vector<Program> Sweep::likely_programs() const {
  // A sweep that only retraces its steps needs nothing new.
  if (stage_ == Stage::sequel || ledger_.added() == 0 || Clock::now() > deadlines_.share) return {};
  return space_->likely_programs(ledger_);
}

/// Returns whether the search goes on.
bool Sweep::search() {
  do {
    if (is_idle() && time_disturbed_again()) break;
    if (Clock::now() > deadlines_.share && (has_working_point_ || !is_idle())) break;
    std::vector<PointProgram> programs = space_->next(ledger_, open_jobs_ + awaiting_reference_.size());
    if (programs.empty()) break;
    for (PointProgram& program : programs) try_points(std::move(program));
  } while (is_idle());
  return !is_idle();
}

/// Once each, and only if the GPU is well again. Returns whether there were any.
bool Sweep::time_disturbed_again() {
  if (is_too_late()) return false;
  for (const auto& [point, compiled] : compiled_) {
    if (ledger_.has_only_disturbed_times(point) && context_.workers.troubles(context_.gpu).empty() &&
        timed_again_.insert(point).second)
      time({point});
  }
  return !is_idle();
}

/// Times those finalists once more that have had the fewest times, in a new order, so that drift falls on all alike.
/// Returns whether there were any.
bool Sweep::run_round_of_finals() {
  // A space may choose anew each round, as those drop out that were only lucky.
  if (!context_.run->gpu || is_too_late() || ++rounds_ > 3 * kFinalTimings) return false;
  std::map<unsigned, std::vector<Point>> by_timings;
  for (const Point& point : space_->finalists(ledger_)) {
    const unsigned timings = times_with(point, Status::ok);
    if (timings > 0 && timings < kFinalTimings && !ledger_.has_failed(point)) by_timings[timings].push_back(point);
  }
  if (by_timings.empty()) return false;
  std::vector<Point>& round = by_timings.begin()->second;
  std::ranges::shuffle(round, std::mt19937(space_->problem().size + rounds_));
  for (const Point& point : round) time({point});
  return true;
}

void Sweep::conclude() {
  stage_ = Stage::sequel;
  outcome_ = {space_->problem(), ledger_.measurements(), ledger_.added()};
  for (const auto& [point, compiled] : compiled_) outcome_.launches[point.candidate] = compiled.launches;
  space_->conclude(outcome_);
  std::unique_ptr<SweepSpace> sequel = Clock::now() < deadlines_.share ? space_->sequel(outcome_) : nullptr;
  if (!sequel) return;
  const Deadlines deadlines{deadlines_.finals, deadlines_.finals, deadlines_.finals};
  sequel_ = std::make_unique<Sweep>(context_, std::move(sequel), priority_, deadlines, [this](const Outcome& more) {
    outcome_.added += more.added;
    std::ranges::copy(more.measurements, std::back_inserter(outcome_.measurements));
  });
}

void Sweep::submit(Job job) {
  ++open_jobs_;
  job.gpu = context_.gpu;
  job.done = [this, done = std::move(job.done)](const Reply& reply) {
    --open_jobs_;
    done(reply);
  };
  job.withdraw = [this, withdraw = std::move(job.withdraw)] {
    const bool withdrawn = withdraw();
    if (withdrawn) --open_jobs_;
    return withdrawn;
  };
  context_.workers.submit(std::move(job));
}

void Sweep::try_points(PointProgram program) {
  const bool is_essential = !has_working_point_ && open_jobs_ == 0;
  const auto withdraw = [this, is_essential, has_begun = false]() mutable {
    return !is_essential && Clock::now() > (std::exchange(has_begun, true) ? deadlines_.search : deadlines_.share);
  };
  compile(std::make_shared<const PointProgram>(std::move(program)), withdraw, [this, is_essential](const Point& point) {
    const Status wanted = context_.run->gpu ? Status::ok : Status::compiled;
    if (times_with(point, wanted) > 0 && !ledger_.is_superseded()) return;
    if (context_.run->gpu) return time({point, is_essential});
    ledger_.record(rows(point, wanted, ""));
  });
}

/// Goes on with `then` for each point that can be launched.
void Sweep::compile(const std::shared_ptr<const PointProgram>& program, std::function<bool()> withdraw,
                    std::function<void(const Point&)> then) {
  const std::uint64_t hash = hash_of_source(*program);
  if (ledger_.has_failed(program->points.front(), hash)) {
    for (const Point& point : program->points) ledger_.enter(point, hash);
    return;
  }
  // Priority 0 is left to those who wait for a compile.
  Job job{.request = program->program, .priority = priority_ + 1, .withdraw = std::move(withdraw)};
  job.can_be_abandoned = true;
  job.done = [this, program, then = std::move(then)](const Reply& reply) {
    for (size_t index = 0; index < program->points.size(); ++index) {
      programs_[program->points[index]] = program;
      if (take_reply(*program, index, reply)) then(program->points[index]);
    }
  };
  submit(std::move(job));
}

/// Returns whether the point can be launched.
bool Sweep::take_reply(const PointProgram& program, size_t index, const Reply& reply) {
  const Point& point = program.points[index];
  CompiledPoint& compiled = compiled_[point];
  if (const auto* binary = std::get_if<Binary>(&reply)) {
    context_.sources.see(binary->files);
    compiled = space_->compiled(program, index, *binary);
  } else if (const auto* failure = std::get_if<CompileFailure>(&reply)) {
    context_.sources.see(failure->files);
    compiled = {.point = point,
                .hash = hash_of_failure(hash_of_source(program), *failure),
                .obstacle = Fault{Status::compile_failed, first_error(failure->log)}};
  } else {
    compiled = {.point = point, .hash = hash_of_source(program), .obstacle = std::get<Fault>(reply)};
  }
  ledger_.enter(point, compiled.hash);
  const std::optional<Fault>& obstacle = compiled.obstacle;
  if (!obstacle && !std::exchange(has_working_point_, true)) space_->take_reference(compiled, ledger_);
  if (ledger_.has_failed(point)) return false;
  if (!obstacle) return true;
  if (times_with(point, obstacle->status) == 0) ledger_.record(rows(point, obstacle->status, obstacle->message));
  return false;
}

void Sweep::time(const Errand& errand) {
  constexpr unsigned kMostRebuilds = 5;
  if (errand.rebuilds > kMostRebuilds) throw lost_from_cache();
  if (!is_reference_verified_) return awaiting_reference_.push_back(errand);
  const Point& point = errand.point;
  const auto withdraw = [this, errand] {
    return ledger_.has_failed(errand.point) || (!errand.is_essential && is_too_late());
  };
  const auto rebuild = [this, errand, withdraw] {
    std::shared_ptr<const PointProgram>& program = programs_[errand.point];
    if (!program) program = std::make_shared<const PointProgram>(space_->program_of(errand.point));
    compile(program, withdraw, [this, errand](const Point& built) {
      if (built == errand.point) time({built, errand.is_essential, errand.rebuilds + 1});
    });
  };
  if (!compiled_.contains(point)) return rebuild();
  const auto done = [this, point, rebuild](const Reply& reply) {
    if (std::holds_alternative<CubinLost>(reply)) return rebuild();
    if (const auto* fault = std::get_if<Fault>(&reply))
      return ledger_.record(rows(point, fault->status, fault->message));
    take_timings(point, std::get<Timings>(reply));
  };
  submit({.request = TimingRequest{space_->problem(), compiled_.at(point).launches, reference_},
          .done = done,
          .withdraw = withdraw});
}

void Sweep::take_timings(const Point& point, const Timings& timings) {
  // Each sweep asks the device again for a launch that it has refused.
  const auto is_refused = [](const Timing& timing) { return timing.status == Status::pruned; };
  if (std::ranges::all_of(timings.each, is_refused) && times_with(point, Status::pruned) > 0) return;
  std::vector<Measurement> measurements = rows(point, Status::ok, "");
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

/// What crashed or hung the compiler is known by this, and so tried again in another version of the user's kernel.
std::uint64_t Sweep::hash_of_source(const PointProgram& program) const {
  const std::optional<UserKernel>& kernel = context_.run->kernel;
  return hash_of(program.program, context_.compiler) ^ (kernel ? hash_of(kernel->source_hash) : 0);
}

/// One for each workload.
std::vector<Measurement> Sweep::rows(const Point& point, Status status, const std::string& message) const {
  const CompiledPoint& compiled = compiled_.at(point);
  std::vector<Measurement> measurements;
  for (const Workload workload : space_->workloads()) {
    Measurement row{.candidate = point.candidate, .workload = workload, .status = status, .message = message};
    row.variant = compiled.point.variant;
    if (!compiled.resources.empty()) row.resources = compiled.resources[measurements.size()];
    measurements.push_back(std::move(row));
  }
  return measurements;
}

/// How often the point has had this status in all of the workloads.
unsigned Sweep::times_with(const Point& point, Status status) const {
  unsigned fewest = std::numeric_limits<unsigned>::max();
  for (const Workload workload : space_->workloads()) fewest = std::min(fewest, ledger_.count(point, workload, status));
  return fewest;
}

bool Sweep::is_too_late() const {
  return Clock::now() > (stage_ == Stage::search ? deadlines_.search : deadlines_.finals);
}

}  // namespace fftune::tool
