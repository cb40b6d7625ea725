#include "export/groups.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <map>

namespace fftune::tool {

void for_each_group(const Source& source, const std::function<void(std::span<const Measurement>)>& visit) {
  const auto place = [](const Measurement& m) {
    return std::tie(m.candidate, m.workload, m.repeat, m.status, m.time_ns, m.cubin_hash);
  };
  for (const Family& family : source.families()) {
    std::map<Problem, std::map<Run, std::vector<Measurement>>> groups;
    for (Measurement& row : source.read(family)) groups[row.problem][*row.run].push_back(std::move(row));
    for (auto& [problem, by_run] : groups) {
      for (auto& [run, rows] : by_run) {
        std::ranges::sort(rows, std::less(), place);
        visit(rows);
      }
    }
  }
}

std::string_view workload_label(const Measurement& measurement) {
  return measurement.run->kernel ? measurement.run->kernel->name : name(measurement.workload);
}

std::string start_time(const Run& run) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(static_cast<std::time_t>(run.started / 1000)));
}

}  // namespace fftune::tool
