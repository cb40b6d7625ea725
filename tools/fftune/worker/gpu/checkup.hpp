// Looks for whatever would make times too high. It runs between timings, never during one.
#pragma once

#include "pool/protocol.hpp"
#include "pool/sentry.hpp"
#include "worker/gpu/fft_kernel.hpp"
#include "worker/gpu/workbench.hpp"

namespace fftune::tool::gpu {

class CheckupRunner {
 public:
  /// The workbench must outlive it.
  explicit CheckupRunner(const Workbench& workbench);

  Checkup check_up() const;

 private:
  const Workbench& workbench_;
  Modules modules_;
  FftKernel sentry_;
  Buffer report_{sizeof(SentryReport)};
};

/// Asks NVML, which comes with the driver. Empty where it is missing or does not tell.
std::optional<Clocks> read_clocks(const std::string& pci_bus_id);

}  // namespace fftune::tool::gpu
