#include "bench/heat.hpp"

#include <algorithm>

#include "bench/contenders.hpp"
#include "system/console.hpp"

namespace fftune::tool {
namespace {

std::optional<Score> as_score(const Timing& timing, std::optional<Candidate> candidate) {
  if (!timing.time_ns) return std::nullopt;
  return Score{*timing.time_ns, timing.error, candidate};
}

}  // namespace

Heat::Heat(const Problem& problem, const std::vector<Workload>& workloads)
    : request_{.problem = problem, .with_vkfft = std::ranges::count(workloads, Workload::stream) > 0} {
  for (const Workload workload : workloads) comparisons_.push_back({problem, workload});
}

HeatResults Heat::run(Workers& workers) {
  const std::optional<BenchTimings> timings = time(workers);
  if (!timings) return {comparisons_};
  for (size_t i = 0; i < entrants_.size(); ++i) {
    for (const Role role : entrants_[i].roles) {
      keep_faster(comparisons_[entrants_[i].comparison].*role,
                  as_score(timings->each.at(i), request_.launches[i].candidate));
    }
  }
  for (Comparison& comparison : comparisons_) {
    if (comparison.workload != Workload::resident) comparison.copy_ns = timings->copy_ns;
    if (comparison.workload != Workload::stream) continue;
    if (timings->cufft) comparison.cufft = fastest_of("cuFFT", std::array{*timings->cufft});
    comparison.vkfft = fastest_of("VkFFT", timings->vkfft);
  }
  return {comparisons_, timings->vkfft_version};
}

void Heat::enter(const Outcome& outcome, Role selected, Role best) {
  for (size_t i = 0; i < comparisons_.size(); ++i) {
    for (const Candidate& candidate : entrants_in(outcome, comparisons_[i].workload)) {
      request_.launches.push_back(outcome.launches.at(candidate)[i]);
      entrants_.push_back({i, candidate == outcome.untuned ? std::vector{selected, best} : std::vector{best}});
    }
  }
}

/// The launches have all run before, so VkFFT is the likely cause of a fault.
std::optional<BenchTimings> Heat::time(Workers& workers) {
  Reply reply = workers.call(request_);
  if (const auto* fault = std::get_if<Fault>(&reply); fault != nullptr && std::exchange(request_.with_vkfft, false)) {
    warn(fmt::format("{}: {}; trying again without VkFFT", describe(request_.problem), fault->message));
    reply = workers.call(request_);
  }
  if (const auto* timings = std::get_if<BenchTimings>(&reply)) return *timings;
  warn(fmt::format("{}: {}", describe(request_.problem), std::get<Fault>(reply).message));
  return std::nullopt;
}

std::optional<Score> Heat::fastest_of(std::string_view peer, std::span<const Timing> timings) const {
  std::optional<Score> fastest;
  for (const Timing& timing : timings) keep_faster(fastest, as_score(timing, std::nullopt));
  if (!fastest && !timings.empty()) {
    warn(fmt::format("{}: {} is left out: {}", describe(request_.problem), peer, timings.front().message));
  }
  return fastest;
}

}  // namespace fftune::tool
