// Tells how far a sweep has come, on stderr: a bar on a terminal, and plain lines in a log.
#pragma once

#include <set>

#include "sweep/problem_sweep.hpp"

namespace fftune::tool {

class Progress {
 public:
  Progress(size_t problems, std::optional<Clock::duration> budget);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `open` is the sum of the fractions done of the problems under way.
  void update(double open);

  /// Also warns of its failures, once for each cause in the whole sweep.
  void finished(const Outcome& outcome);

 private:
  void erase_bar() const;
  std::string time_left(double fraction) const;

  size_t problems_;
  std::optional<Clock::duration> budget_;
  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_ = start_;
  size_t finished_ = 0;
  std::set<std::string> warned_;
};

}  // namespace fftune::tool
