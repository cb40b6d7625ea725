#include "sweep/interrupts.hpp"

#include "model/error.hpp"

namespace fftune::tool {
namespace {

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

InterruptGuard::InterruptGuard() {
  interrupted = 0;

  struct sigaction action {};

  action.sa_handler = [](int) { interrupted = 1; };
  action.sa_flags = SA_RESTART;
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &action, &previous_[i]);
}

InterruptGuard::~InterruptGuard() {
  for (size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &previous_[i], nullptr);
}

void InterruptGuard::throw_if_interrupted() const {
  if (interrupted != 0) throw Error(ExitCode::interrupted, "interrupted; the same command goes on from here");
}

}  // namespace fftune::tool
