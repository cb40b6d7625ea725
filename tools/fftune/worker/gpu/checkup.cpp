#include "worker/gpu/checkup.hpp"

#include <cstring>

#include "runtime/compile.hpp"

namespace fftune::tool::gpu {
namespace {

Launch sentry_launch(unsigned sm) {
  const auto binary = std::get<Binary>(compile(sentry_program(sm)));
  return {.cubin = binary.cubin,
          .symbol = binary.kernels.front().symbol,
          .candidate = {.implementation = {.threads_per_fft = 1}, .ffts_per_block = 1}};
}

}  // namespace

CheckupRunner::CheckupRunner(const Workbench& workbench)
    : workbench_(workbench), sentry_(modules_, {.precision = Precision::fp32}, sentry_launch(workbench.sm())) {}

Checkup CheckupRunner::check_up() const {
  Checkup checkup{.clocks = read_clocks(workbench_.pci_bus_id())};
  Parameters parameters{parameter(report_.data())};
  sentry_.launch(1, parameters);
  SentryReport report{};
  std::memcpy(&report, report_.download(0, sizeof report).data(), sizeof report);
  checkup.foreign_share = report.missed_share;
  if (report.missed_share == 0) checkup.counted_sm_mhz = report.sm_mhz;
  checkup.copy_bandwidth = workbench_.copy_bandwidth();
  return checkup;
}

}  // namespace fftune::tool::gpu
