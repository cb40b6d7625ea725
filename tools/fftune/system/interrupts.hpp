// Turns Ctrl-C, SIGTERM and a hang-up into an error, thrown where the work can be cleaned up.
#pragma once

namespace fftune::tool {

/// Catches the signals for as long as any one lives. One that came, and was not thrown, then takes its usual course.
class HeldInterrupts {
 public:
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();
};

/// Throws if a signal is being held.
void throw_if_interrupted();

}  // namespace fftune::tool
