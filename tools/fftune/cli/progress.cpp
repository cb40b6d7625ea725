#include "cli/progress.hpp"

#include <unistd.h>

#include "cli/console.hpp"
#include "cli/percent_done.hpp"

namespace fftune::tool {
namespace {

using namespace std::chrono_literals;

std::string rough_duration(std::chrono::duration<double> duration) {
  if (duration < 100s) return fmt::format("{:.0f} s", duration / 1s);
  if (duration < 100min) return fmt::format("{:.0f} min", duration / 1min);
  return fmt::format("{:.1f} h", duration / 1h);
}

class Progress {
 public:
  explicit Progress(std::optional<Clock::duration> budget) : budget_(budget) {}

  void start(size_t problems) {
    problems_ = problems;
    start_ = last_shown_ = Clock::now();
  }

  void update(double open) {
    const Clock::time_point now = Clock::now();
    if (now - last_shown_ < (on_terminal_ ? 200ms : 30s)) return;
    last_shown_ = now;
    const double fraction = (static_cast<double>(finished_) + open) / static_cast<double>(problems_);
    const unsigned percent = percent_.update(finished_, open, problems_);
    const std::string state =
        fmt::format("{}%, {} of {} problems done{}", percent, finished_, problems_, time_left(fraction));
    if (!on_terminal_) return inform(state);
    constexpr size_t kWidth = 24;
    show_bar(fmt::format("[{:<{}}] {}", std::string(percent * kWidth / 100, '#'), kWidth, state));
  }

  /// Also warns of its failures, once for each cause in the whole sweep.
  void finish(const Outcome& outcome) {
    for (const Measurement& measurement : outcome.measurements) {
      if (!is_failure(measurement.status)) continue;
      // The message of a wrong result has a figure of its own each time.
      const std::string cause = measurement.status == Status::wrong ? describe(outcome.problem) : measurement.message;
      if (!warned_.insert(cause).second) continue;
      const std::string subject = measurement.variant
                                      ? describe(*measurement.variant)
                                      : fmt::format("implementation {}", measurement.candidate.implementation.id);
      warn(fmt::format("{}, {}: {}: {}", describe(outcome.problem), subject, name(measurement.status),
                       printable(measurement.message)));
    }
    const ProblemSummary counts = summarise(outcome);
    inform(fmt::format("[{}/{}] {}: {}, {} failed, {}, at {}", ++finished_, problems_, describe(outcome.problem),
                       counted(counts.candidates, "candidate"), counts.failed, counted(outcome.added, "new result"),
                       rough_duration(Clock::now() - start_)));
    if (!on_terminal_) last_shown_ = Clock::now();
  }

 private:
  std::string time_left(double fraction) const {
    if (fraction <= 0) return "";
    const std::chrono::duration<double> spent = Clock::now() - start_;
    std::chrono::duration<double> left = spent * (1 - fraction) / fraction;
    if (budget_) left = std::min(left, std::max<std::chrono::duration<double>>(*budget_ - spent, 0s));
    return fmt::format(", about {} left", rough_duration(left));
  }

  std::optional<Clock::duration> budget_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  size_t problems_ = 0;
  size_t finished_ = 0;
  PercentDone percent_;
  Clock::time_point start_;
  Clock::time_point last_shown_;
  std::set<std::string> warned_;
};

}  // namespace

SweepListener show_progress(std::optional<Clock::duration> budget) {
  const auto progress = std::make_shared<Progress>(budget);
  return {kConsole, std::bind_front(&Progress::start, progress), std::bind_front(&Progress::update, progress),
          std::bind_front(&Progress::finish, progress)};
}

}  // namespace fftune::tool
