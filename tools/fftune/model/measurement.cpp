#include "model/measurement.hpp"

#include <fmt/format.h>

#include <cmath>
#include <fftune/plan/support.hpp>

namespace fftune::tool {
namespace {

using Flaw = std::optional<std::string>;

/// Caches let a real kernel beat a copy, but not by this much.
constexpr double kLeastShareOfCopyTime = 0.5;

/// The least bytes that one FFT reads and writes.
double traffic_bytes(const Problem& problem) {
  const unsigned scalar_bytes = plan::part_bytes(problem.precision) / plan::implicit_batching(problem.precision);
  return 2.0 * problem.size * (plan::is_real(problem) ? 1 : 2) * scalar_bytes;
}

Flaw time_flaw(const Measurement& measurement) {
  const Run& run = *measurement.run;
  if ((measurement.status == Status::ok) != measurement.time_ns.has_value()) {
    return "time_ns must be given if the status is ok, and only then";
  }
  if (!measurement.time_ns) return {};
  const double time = *measurement.time_ns;
  if (!std::isfinite(time) || time <= 0) return fmt::format("time_ns must be positive, not {}", time);
  if (!run.gpu) return "a time needs a device";
  if (run.gpu->sm != measurement.problem.sm) {
    return fmt::format("a problem of SM {} cannot be timed on SM {}", measurement.problem.sm, run.gpu->sm);
  }
  const bool moves_all_data = measurement.workload != Workload::resident && measurement.workload != Workload::user;
  const std::optional<double> copy_time = copy_time_ns(measurement.problem, run);
  if (!moves_all_data || !copy_time || time >= kLeastShareOfCopyTime * *copy_time) return {};
  return fmt::format("a {} time of {:g} ns is far below a copy's {:.4g} ns", name(measurement.workload), time,
                     *copy_time);
}

Flaw candidate_flaw(const Measurement& measurement) {
  const Problem& problem = measurement.problem;
  const auto& [implementation, ffts_per_block] = measurement.candidate;
  const unsigned batching = plan::implicit_batching(problem.precision);
  if (ffts_per_block == 0 || ffts_per_block % batching != 0 || ffts_per_block > plan::kMaxThreadsPerBlock * batching) {
    return fmt::format("a block cannot have {} FFTs in {}", ffts_per_block, name(problem.precision));
  }
  if (implementation.elements_per_thread == 0 || implementation.threads_per_fft == 0) {
    return "elements per thread and threads per FFT must be positive";
  }
  if (measurement.run->backend != Backend::native) return {};
  if (plan::refuse_problem(problem)) return fmt::format("{} is not a supported problem", describe(problem));
  if (plan::decode(problem, implementation.id)) return {};
  return fmt::format("{} is not the id of an implementation of {}", implementation.id, describe(problem));
}

}  // namespace

std::string describe(const Gpu& gpu) {
  return fmt::format("{} ({} SMs)", printable(gpu.name), gpu.sm_count);
}

std::optional<double> copy_time_ns(const Problem& problem, const Run& run) {
  if (!run.copy_bandwidth) return std::nullopt;
  return traffic_bytes(problem) / *run.copy_bandwidth;
}

bool is_failure(Status status) {
  return status != Status::ok && status != Status::compiled && status != Status::pruned;
}

std::optional<std::string> find_flaw(const Measurement& measurement) {
  const Run& run = *measurement.run;
  if ((measurement.workload == Workload::user) != run.kernel.has_value()) {
    return "a kernel must be named if the workload is user, and only then";
  }
  if (run.copy_bandwidth && !(*run.copy_bandwidth > 0)) return "copy_bandwidth must be positive";
  if (measurement.error && !(std::isfinite(*measurement.error) && *measurement.error >= 0)) {
    return "error must be finite and not negative";
  }
  if (Flaw flaw = time_flaw(measurement)) return flaw;
  return candidate_flaw(measurement);
}

}  // namespace fftune::tool
