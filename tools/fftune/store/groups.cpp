#include "store/groups.hpp"

#include <algorithm>
#include <map>

namespace fftune::tool {

void for_each_group(const Source& source, const std::function<void(std::span<Measurement>)>& visit) {
  const auto place = [](const Measurement& m) {
    return std::tuple(candidate_key(m), m.workload, m.repeat, m.status, m.time_ns, m.cubin_hash);
  };
  for (const SizeGroup& size_group : source.size_groups()) {
    std::map<Problem, std::map<Run, std::vector<Measurement>>> groups;
    for (Measurement& row : source.read(size_group)) groups[row.problem][*row.run].push_back(std::move(row));
    for (auto& [problem, by_run] : groups) {
      for (auto& [run, rows] : by_run) {
        std::ranges::sort(rows, std::less(), place);
        visit(rows);
      }
    }
  }
}

}  // namespace fftune::tool
