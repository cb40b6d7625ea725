// Turns Ctrl-C and SIGTERM into an error, thrown where the sweep can end cleanly.
#pragma once

#include <array>
#include <csignal>

namespace fftune::tool {

/// Catches the signals for as long as it lives.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  void throw_if_interrupted() const;

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM};

  std::array<struct sigaction, kSignals.size()> previous_{};
};

}  // namespace fftune::tool
