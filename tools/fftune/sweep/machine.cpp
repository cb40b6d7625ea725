#include "sweep/machine.hpp"

#include <algorithm>

namespace fftune::tool {
namespace {

Reply call_with_advice(Workers& workers, const Request& request, unsigned ordinal, std::string_view advice) {
  Reply reply;
  const auto failure = failure_of(ExitCode::environment, [&] { reply = workers.call(request, ordinal); });
  return failure ? throw bad_environment("{}; {}", *failure, advice) : reply;
}

}  // namespace

unsigned count_gpus(Workers& workers, std::string_view advice) {
  return std::get<GpuCount>(call_with_advice(workers, GpuCountRequest{}, 0, advice)).visible;
}

Device find_device(Workers& workers, std::string_view advice, unsigned ordinal) {
  return std::get<Device>(call_with_advice(workers, DeviceRequest{}, ordinal, advice));
}

std::optional<Device> local_device(Workers& workers) {
  std::optional<Device> device;
  failure_of(ExitCode::environment, [&] { device = std::get<Device>(workers.call(DeviceRequest{})); });
  return device;
}

std::vector<unsigned> chosen_sms(const std::vector<unsigned>& named, const std::optional<Device>& device,
                                 const Listener& listener) {
  if (!named.empty()) return named;
  const std::optional<unsigned> local = device ? std::optional(device->gpu.sm) : std::nullopt;
  const unsigned sm = default_sm(local).sm;
  if (!local) listener.inform(fmt::format("there is no GPU, so the SM is {}; --sm names another", sm));
  return {sm};
}

void check_sm(const Machine& machine, unsigned sm) {
  if (machine.device && machine.device->gpu.sm != sm) {
    throw bad_environment("cannot time SM {} on {}, which is SM {}; leave out --sm, or add --compile-only", sm,
                          describe(machine.device->gpu), machine.device->gpu.sm);
  }
  if (std::ranges::count(machine.compiler.sms, sm) == 0) {
    throw bad_environment("{} cannot compile for SM {}, only for {}; build fftune with a toolkit that can",
                          machine.compiler.version, sm, fmt::join(machine.compiler.sms, ", "));
  }
}

Run start_run(const Machine& machine, const Library& library) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  Run run{.started = std::chrono::duration_cast<std::chrono::milliseconds>(now).count(),
          .backend = library.backend.id(),
          .revision = library.revision(),
          .compiler = machine.compiler.version};
  if (machine.device) {
    run.gpu = machine.device->gpu;
    run.driver = machine.device->driver;
    run.copy_bandwidth = machine.device->copy_bandwidth;
  }
  return run;
}

}  // namespace fftune::tool
