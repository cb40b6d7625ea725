#include <fmt/format.h>

#include "rank/rank.hpp"

namespace fftune::tool {

std::vector<Workload> workloads_of(const Ranked& ranked) {
  std::vector<Workload> workloads;
  workloads.reserve(ranked.time_ns.size());
  for (const auto& [workload, time] : ranked.time_ns) workloads.push_back(workload);
  return workloads;
}

unsigned block_bytes(const Ranked& ranked) {
  if (ranked.variant) return ranked.variant->launch->block_bytes();
  return block_bytes(ranked.candidate, ranked.run ? ranked.run->kernel : std::nullopt);
}

bool is_comparable(const Ranked& a, const Ranked& b) {
  const auto gpu = [](const Ranked& ranked) {
    return ranked.basis == Basis::estimated ? std::nullopt : ranked.run->gpu;
  };
  return a.score > 0 && b.score > 0 && a.basis == b.basis && a.problem == b.problem && gpu(a) == gpu(b) &&
         workloads_of(a) == workloads_of(b);
}

std::string describe_times(const Ranked& ranked) {
  std::vector<std::string> times;
  times.reserve(ranked.time_ns.size());
  for (const auto& [workload, time] : ranked.time_ns) {
    times.push_back(fmt::format("{} {:.5g} ns", printable(workload_name(workload, ranked.run.get())), time));
  }
  return fmt::to_string(fmt::join(times, ", "));
}

}  // namespace fftune::tool
