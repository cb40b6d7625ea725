#include "store/rounded_copies.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace fftune::tool {
namespace {

bool is_rounded(const std::optional<double>& a, const std::optional<double>& b) {
  constexpr double kRounding = 1e-9;
  return a && b ? std::abs(*a - *b) <= kRounding * std::max(1.0, std::abs(*a)) : a == b;
}

bool is_rounded(const Run& held, Run copy) {
  if (held.started != copy.started || !is_rounded(held.copy_bandwidth, copy.copy_bandwidth)) return false;
  copy.copy_bandwidth = held.copy_bandwidth;
  return copy == held;
}

}  // namespace

void RoundedCopies::restore(std::vector<Measurement>& rows) {
  if (rows.empty()) return;
  const auto found = std::ranges::find_if(runs_, [&](const Run& run) { return is_rounded(run, *rows.front().run); });
  if (found == runs_.end()) return;
  const auto run = std::make_shared<const Run>(*found);
  const Problem problem = rows.front().problem;
  if (std::exchange(size_group_, size_group_of(problem)) != size_group_of(problem))
    size_group_rows_ = held_.read(size_group_of(problem));

  const auto key = [](const Measurement& row) { return std::tuple(candidate_key(row), row.workload, row.repeat); };
  std::multimap<decltype(key(rows.front())), const Measurement*> originals;
  for (const Measurement& row : size_group_rows_) {
    if (row.problem == problem && *row.run == *run) originals.emplace(key(row), &row);
  }
  for (Measurement& row : rows) {
    row.run = run;
    for (auto [next, end] = originals.equal_range(key(row)); next != end; ++next) {
      const Measurement& original = *next->second;
      if (!is_rounded(original.time_ns, row.time_ns) || !is_rounded(original.error, row.error)) continue;
      row.time_ns = original.time_ns;
      row.error = original.error;
    }
  }
}

}  // namespace fftune::tool
