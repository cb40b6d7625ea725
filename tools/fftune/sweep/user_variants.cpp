#include "sweep/user_variants.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "pool/compiler_log.hpp"
#include "sweep/user_checks.hpp"

namespace fftune::tool {
namespace {

/// With no budget, the search ends once so many in a row have gained nothing.
constexpr size_t kPatience = 150;
constexpr size_t kThoroughPatience = 600;
/// With no times to steer by, more would say little.
constexpr size_t kMostOnlyCompiled = 16;

constexpr size_t kFinalists = 8;
constexpr double kFinalistsWithin = 1.05;
constexpr unsigned kFinalTimings = 5;

bool expects_every_output(const std::vector<Argument>& arguments) {
  return std::ranges::none_of(arguments, [](const Argument& argument) {
    const auto* buffer = std::get_if<BufferArgument>(&argument);
    return buffer != nullptr && buffer->is_output && !buffer->expected;
  });
}

}  // namespace

VariantSweep::VariantSweep(const VariantContext& context, const KernelSpace& kernel, Store& store,
                           std::shared_ptr<const Run> run, unsigned gpu)
    : context_(context),
      kernel_(kernel),
      run_(std::move(run)),
      gpu_(gpu),
      search_(kernel.space, kernel.allowed),
      ledger_(store, run_, kernel.problem(), context.settings.retry_failed ? Failures::retry : Failures::keep,
              [&](const Variant& variant) {
                const std::optional<VariantNumber> number = kernel.space.find(variant);
                return number && search_.allows(*number);
              }) {}

ProblemSummary VariantSweep::run(std::optional<Clock::time_point> end) {
  end_ = end;
  // The finals compile nothing, and take little.
  if (end) deadline_ = *end - std::min<Clock::duration>((*end - began_) / 10, std::chrono::seconds(3));
  const VariantNumber reference = choose_reference();
  if (run_->gpu) check_reference(reference);
  search();
  deadline_ = end;
  if (run_->gpu) run_finals();
  return conclude();
}

/// The first that can be launched.
VariantNumber VariantSweep::choose_reference() {
  constexpr size_t kMostTries = 32;
  std::optional<VariantNumber> number = search_.start();
  std::string obstacle;
  for (size_t tries = 0; number && tries < kMostTries; ++tries) {
    const Reply reply = context_.workers.call(context_.writer.timed(kernel_.sized, kernel_.space.variant(*number)));
    if (tries == 0) {
      ledger_.forget_unless_same_code(kernel_.space.variant(*number), own_binary(reply).hash);
      resume();
    }
    if (take_reply(*number, reply)) return *number;
    if (obstacle.empty() && built_.contains(*number)) obstacle = built_.at(*number).obstacle.value_or("");
    const auto known = std::ranges::find_if(ledger_.measurements(), [](const Measurement& row) {
      return row.status == Status::ok || row.status == Status::compiled;
    });
    number = known != ledger_.measurements().end() ? kernel_.space.find(*known->variant) : search_.next();
  }
  throw answer_is_no("{}: none of the first {} of {} can be launched: {}; rule such ones out with require",
                     context_.file.kernel, counted(reported_.size(), "variant"), describe(kernel_.problem()), obstacle);
}

void VariantSweep::resume() {
  for (const Measurement& row : ledger_.measurements()) report(*kernel_.space.find(*row.variant), row);
}

void VariantSweep::check_ffts(const Variant& variant) {
  std::vector<FftCheck> checks;
  std::vector<Program> programs;
  for (const ChosenFft& fft : variant.ffts) {
    if (!fft.is_inverse)
      programs.push_back(checks.emplace_back(context_.library, fft.problem, fft.candidate).program());
  }
  const std::vector<Reply> replies = compile_all(context_.workers, programs);
  for (size_t index = 0; index < checks.size(); ++index) checks[index].run(replies[index], context_.workers, gpu_);
}

/// The other variants compile meanwhile.
void VariantSweep::check_reference(VariantNumber number) {
  const BuiltVariant reference = built_.at(number);
  const UserSetup setup{reference.launch.variant->arguments, 1, context_.file.tolerance, reference.launch};
  const bool expects_all = expects_every_output(setup.arguments);
  search_.take(number);
  submit_more();
  if (!expects_all) check_ffts(*reference.row.variant);
  const Reply reply = context_.workers.call(TimingRequest{kernel_.problem(), {reference.launch}, setup}, gpu_);
  if (const auto reason = complaint(reply)) {
    throw bad_input("{} {} with {}: {}", context_.file.kernel,
                    expects_all ? "does not give the expected output" : "fails, or gives another result each time,",
                    describe(*reference.row.variant), *reason);
  }
  // By name, a kernel is ranked in the version that has the latest result.
  if (ledger_.timings(*reference.row.variant) == 0 || ledger_.was_superseded()) record_timing(number, reply);
  setup_ = setup;
  for (const VariantNumber compiled : std::exchange(waiting_, {})) time(compiled);
}

void VariantSweep::search() {
  for (submit_more(); open_jobs_ > 0; submit_more()) {
    context_.workers.step();
    context_.listener.advanced(fraction_done());
  }
}

bool VariantSweep::wants_more() const {
  const Settings& settings = context_.settings;
  if (is_late()) return false;
  if (settings.exhaustive) return true;
  if (!run_->gpu) return reported_.size() + open_jobs_ < kMostOnlyCompiled;
  return end_ || search_.without_gain() + open_jobs_ < (settings.thorough ? kThoroughPatience : kPatience);
}

/// Few wait at a time, so that each is chosen with nearly all that is known.
void VariantSweep::submit_more() {
  constexpr size_t kWaiting = 2;
  while (open_jobs_ < context_.jobs + kWaiting && wants_more()) {
    const std::optional<VariantNumber> number = search_.next();
    if (!number) return;
    compile(*number, [this, number] {
      if (setup_) return time(*number);
      if (run_->gpu) waiting_.push_back(*number);
    });
  }
}

/// Round after round, each in a new order, so that drift falls on all alike. The finalists are chosen anew each time,
/// since one that was lucky drops out.
void VariantSweep::run_finals() {
  std::mt19937 random(kernel_.problem().size);
  for (unsigned round = 0; round < 3 * kFinalTimings && !is_late(); ++round) {
    const std::vector<Ranked> ranking = rank(ledger_.measurements(), context_.settings.ranking);
    std::vector<VariantNumber> finalists;
    for (const Ranked& ranked : std::span(ranking).first(std::min(ranking.size(), kFinalists))) {
      if (ranked.score <= ranking.front().score * kFinalistsWithin && ledger_.timings(*ranked.variant) < kFinalTimings)
        finalists.push_back(*kernel_.space.find(*ranked.variant));
    }
    if (finalists.empty()) return;
    std::ranges::shuffle(finalists, random);
    for (const VariantNumber number : finalists) {
      if (built_.contains(number)) {
        time(number);
      } else {
        compile(number, [this, number] { time(number); });
      }
    }
    wait();
  }
}

void VariantSweep::wait() {
  while (open_jobs_ > 0) context_.workers.step();
}

double VariantSweep::fraction_done() const {
  const auto share = [](auto part, auto whole) { return static_cast<double>(part) / static_cast<double>(whole); };
  const double covered = share(reported_.size(), search_.allowed());
  if (end_) return std::clamp(share((Clock::now() - began_).count(), (*end_ - began_).count()), covered, 1.0);
  if (context_.settings.exhaustive) return covered;
  if (!run_->gpu) return std::max(covered, share(reported_.size(), kMostOnlyCompiled));
  const size_t patience = context_.settings.thorough ? kThoroughPatience : kPatience;
  return std::max(covered,
                  share(reported_.size(), reported_.size() + patience - std::min(patience, search_.without_gain())));
}

void VariantSweep::submit(Job job) {
  ++open_jobs_;
  job.gpu = gpu_;
  job.done = [this, done = std::move(job.done)](const Reply& reply) {
    --open_jobs_;
    done(reply);
  };
  job.withdraw = [this] {
    const bool withdrawn = is_late();
    if (withdrawn) --open_jobs_;
    return withdrawn;
  };
  context_.workers.submit(std::move(job));
}

/// Goes on with `then` if the variant can be launched.
void VariantSweep::compile(VariantNumber number, const std::function<void()>& then) {
  const auto done = [this, number, then](const Reply& reply) {
    if (take_reply(number, reply)) then();
  };
  // The checks of the reference go first.
  submit({.request = context_.writer.timed(kernel_.sized, kernel_.space.variant(number)),
          .done = done,
          .priority = 1,
          .can_be_abandoned = true});
}

/// Returns whether the variant can be launched.
bool VariantSweep::take_reply(VariantNumber number, const Reply& reply) {
  const Measurement bare = row_of_variant(kernel_, kernel_.space.variant(number));
  const auto record_once = [&](const Measurement& row, Status status, const std::string& message) {
    if (!ledger_.knows(*row.variant)) record(number, row, status, message);
    return status == Status::compiled;
  };
  if (const auto* fault = std::get_if<Fault>(&reply)) return record_once(bare, fault->status, fault->message);
  if (const auto* failure = std::get_if<CompileFailure>(&reply))
    return record_once(bare, Status::compile_failed, first_error(failure->log));
  const auto mistake = failure_of(ExitCode::bad_input, [&] {
    built_.insert_or_assign(number,
                            built_variant(kernel_, number, std::get<Binary>(reply), context_.writer, context_.library));
  });
  if (mistake) return record_once(bare, Status::compile_failed, *mistake);
  const BuiltVariant& built = built_.at(number);
  if (built.obstacle) return record_once(built.row, Status::pruned, *built.obstacle);
  return run_->gpu || record_once(built.row, Status::compiled, "");
}

void VariantSweep::time(VariantNumber number, unsigned rebuilds) {
  constexpr unsigned kMostRebuilds = 5;
  if (rebuilds > kMostRebuilds) throw lost_from_cache();
  const BuiltVariant& built = built_.at(number);
  if (!has_same_buffers(built.launch, setup_->reference)) {
    return record(number, built.row, Status::wrong,
                  "a buffer's count is not the reference's; it may follow only the sizes");
  }
  const auto done = [this, number, rebuilds](const Reply& reply) {
    if (!std::holds_alternative<CubinLost>(reply)) return record_timing(number, reply);
    compile(number, [this, number, rebuilds] { time(number, rebuilds + 1); });
  };
  submit({.request = TimingRequest{kernel_.problem(), {built.launch}, setup_}, .done = done});
}

void VariantSweep::record(VariantNumber number, Measurement row, Status status, std::string message) {
  row.status = status;
  row.message = std::move(message);
  report(number, ledger_.record(std::move(row)));
}

void VariantSweep::record_timing(VariantNumber number, const Reply& reply) {
  Measurement row = built_.at(number).row;
  if (const auto* fault = std::get_if<Fault>(&reply)) return record(number, row, fault->status, fault->message);
  const Timing& timing = std::get<Timings>(reply).each.at(0);
  row.batch = timing.batch;
  row.time_ns = timing.time_ns;
  row.error = timing.error;
  record(number, row, timing.status, timing.status == Status::ok ? context_.workers.troubles(gpu_) : timing.message);
}

/// The search hears of each variant once, so a resumed one is where it was. It takes one over the cap for slow.
void VariantSweep::report(VariantNumber number, const Measurement& row) {
  constexpr double kOverCap = 2;
  if (!reported_.insert(number).second) return;
  std::optional<double> time = row.time_ns;
  const std::optional<unsigned>& cap = context_.settings.ranking.cap;
  if (time && cap && row.variant->launch->block_bytes() > *cap) *time *= kOverCap;
  search_.report(number, time);
}

ProblemSummary VariantSweep::conclude() const {
  Outcome outcome{kernel_.problem(), ledger_.measurements(), ledger_.added()};
  outcome.ranking = rank(outcome.measurements, context_.settings.ranking);
  if (!outcome.ranking.empty()) outcome.winner = outcome.ranking.front();
  context_.listener.finished(outcome);
  ProblemSummary summary = summarise(outcome);
  const Variant start = kernel_.space.variant(search_.start());
  for (const Ranked& ranked : outcome.ranking) {
    if (*ranked.variant == start && ranked.basis == Basis::measured) summary.untuned = ranked;
  }
  summary.coverage = Coverage{search_.allowed(), reported_.size()};
  return summary;
}

}  // namespace fftune::tool
