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
  const auto has_score = [](const Ranked& ranked) {
    return ranked.score > 0 && (ranked.basis != Basis::measured || !ranked.time_ns.empty());
  };
  return has_score(a) && has_score(b) && a.basis == b.basis && a.problem == b.problem && gpu(a) == gpu(b) &&
         workloads_of(a) == workloads_of(b);
}

bool is_faster_somewhere(const Ranked& a, const Ranked& b, double tie) {
  if (a.time_ns.empty() || !is_comparable(a, b)) return false;
  const auto gains = [&](const auto& time) { return time.second * (1 + tie) < b.time_ns.at(time.first); };
  return a.score < b.score || std::ranges::any_of(a.time_ns, gains);
}

Ranked in_workload_alone(Ranked ranked, Workload workload) {
  ranked.unscored_ns.merge(ranked.time_ns);
  ranked.time_ns.insert(ranked.unscored_ns.extract(workload));
  ranked.score = ranked.time_ns.empty() ? 0 : ranked.time_ns.at(workload);
  return ranked;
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
