// What a sweep learns about one candidate in one workload, and under which conditions.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "model/candidate.hpp"
#include "model/names.hpp"
#include "model/variant.hpp"

namespace fftune::tool {

/// A model of GPU. Times are compared only within one.
struct Gpu {
  std::string name;
  unsigned sm = 0;
  unsigned sm_count = 0;

  auto operator<=>(const Gpu&) const = default;
};

/// "NVIDIA H100 80GB HBM3 (132 SMs)".
std::string describe(const Gpu& gpu);

struct UserKernel {
  std::string name;
  /// Of all that affects its time. Among several, that of the latest run is the newest revision.
  std::string source_hash;
  /// The kernel's own: so many for the block, and so many more for each FFT in it. They count toward the cap.
  unsigned shared_bytes = 0;
  unsigned shared_bytes_per_fft = 0;

  auto operator<=>(const UserKernel&) const = default;
};

/// What the measurements of one sweep on one GPU have in common.
struct Run {
  std::int64_t started = 0;  ///< milliseconds since 1970. A later run's outcome supersedes an earlier failure
  BackendId backend = kOwnBackend;
  unsigned revision = 0;  ///< of the native kernels, or cuFFTDx's version as 10500
  std::string compiler;
  std::optional<Gpu> gpu;  ///< empty if it only compiled
  std::string driver;
  /// Bytes that a plain copy reads plus writes in a nanosecond, which is GB/s. Exposes impossible times.
  std::optional<double> copy_bandwidth;
  std::optional<UserKernel> kernel;    ///< present exactly if the workload is `user`
  std::optional<KernelOrigin> origin;  ///< of that kernel. The first release stored none

  auto operator<=>(const Run&) const = default;
};

/// What the compiler reported.
struct Resources {
  unsigned registers = 0;
  unsigned spill_bytes = 0;
  unsigned blocks_per_sm = 0;
};

/// One row of the view `results`. Timing a candidate again makes another.
struct Measurement {
  std::shared_ptr<const Run> run;
  Problem problem;
  Candidate candidate;
  Workload workload = Workload::stream;
  Status status = Status::compiled;
  /// Counts the timings of this kernel within the run, so that two equal ones stay two.
  unsigned repeat = 0;
  std::optional<std::uint64_t> cubin_hash;
  std::optional<Resources> resources;
  std::optional<std::uint64_t> batch;  ///< FFTs in one launch
  std::optional<double> time_ns;       ///< per FFT; present exactly if the status is `ok`
  std::optional<double> error;         ///< relative L2; finite
  std::string message;                 ///< why it failed or was pruned, or why its time may be too high
  /// Present exactly if the run's kernel has variants. The candidate is then one of its FFTs'.
  std::shared_ptr<const Variant> variant;
};

/// Tells apart what is ranked. It points into the measurement or the ranked candidate that it was made from.
struct CandidateKey {
  Candidate candidate;
  const Variant* variant;

  std::strong_ordering operator<=>(const CandidateKey& other) const {
    if (candidate != other.candidate) return candidate <=> other.candidate;
    if (variant != nullptr && other.variant != nullptr) return *variant <=> *other.variant;
    return (variant != nullptr) <=> (other.variant != nullptr);
  }

  bool operator==(const CandidateKey& other) const { return std::is_eq(*this <=> other); }
};

template <class Row>
CandidateKey candidate_key(const Row& row) {
  return {row.candidate, row.variant.get()};
}

/// A variant is stored under the first alternative of its leading FFT, and may have chosen another.
template <class Row>
const Problem& problem_of_candidate(const Row& row) {
  if (!row.variant) return row.problem;
  const Problem* found = nullptr;
  for (const ChosenFft& fft : row.variant->ffts) {
    if (fft.candidate == row.candidate && (found == nullptr || fft.problem == row.problem)) found = &fft.problem;
  }
  return found != nullptr ? *found : row.problem;
}

/// How long a copy of one FFT's input and output took in this run, if it timed one.
std::optional<double> copy_time_ns(const Problem& problem, const Run& run);

bool is_failure(Status status);

/// Whether it is a time from a GPU that was busy, throttling or short of memory.
inline bool is_disturbed(const Measurement& measurement) {
  return measurement.time_ns && !measurement.message.empty();
}

/// What counts toward the cap: the FFTs' shared memory, and that of the user's kernel.
unsigned block_bytes(const Candidate& candidate, const std::optional<UserKernel>& kernel);

/// A user's kernel goes by its own name, as in the view `results`. `run` may be null.
std::string workload_name(Workload workload, const Run* run);

/// "2026-03-01T12:00:00Z".
std::string start_time(const Run& run);

}  // namespace fftune::tool
