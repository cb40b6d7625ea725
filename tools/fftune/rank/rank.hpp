// The one ranking: from the measurements of a record's problems to its candidates, best first.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/measurement.hpp"

namespace fftune::tool {

/// Of the shipped records. No default in them gains as much by passing its free bytes.
constexpr double kShippedMemoryPrice = 0.4;

/// One state of a kernel's JSON file, source and data.
struct KernelVersion {
  std::string source_hash;
  KernelOrigin origin;
};

struct RankOptions {
  BackendId backend = kOwnBackend;
  /// If empty, those of the default ones that were measured.
  std::vector<Workload> workloads;
  double tie = 0.02;
  std::optional<unsigned> cap;  ///< bytes per block
  /// What a candidate must gain to take more memory than its back end's free bytes. See `for_catalog`.
  std::optional<double> memory_price;
  /// The user's kernel to rank in. Then it is the only workload.
  std::optional<std::string> kernel;
  /// The models whose times come before any other's, one for each SM at most.
  std::vector<Gpu> gpus;
  /// Leaves out the other revisions.
  std::optional<unsigned> revision;
  /// Leaves out the other versions of the kernel. Variants are ranked only with one.
  std::optional<KernelVersion> kernel_version;
};

std::vector<Workload> scored_workloads(const RankOptions& options);

struct Ranked {
  Candidate candidate;
  Basis basis = Basis::estimated;
  /// Nanoseconds per FFT; if estimated, the model's cycles. Comparable only within a tier.
  double score = 0;
  double price = 1;  ///< a factor on the score
  /// The candidates of a tier were timed on one GPU model, in one revision, problem and set of workloads.
  unsigned tier = 0;
  bool fits_cap = true;
  bool has_lost_times = false;             ///< it was read from a record whose comment is gone or garbled
  std::optional<unsigned> incumbent;       ///< see Measurement
  std::map<Workload, double> time_ns;      ///< the median in each workload of the score; empty unless measured
  std::optional<Resources> resources;      ///< of the workload that takes the most registers
  Problem problem;                         ///< that the figures are of
  std::shared_ptr<const Run> run;          ///< one that they come from
  std::shared_ptr<const Variant> variant;  ///< see Measurement

  double priced_score() const { return score * price; }
};

/// Of its memory alone.
double price_of(const Ranked& ranked, const RankOptions& options);

/// That, and what each falls short of its tier's best in the workloads that move data. With a `key`, their memory is
/// priced for that problem in place of their own.
void set_prices(std::span<Ranked> candidates, const RankOptions& options, std::optional<Problem> key = {});

/// Steps double: one holds the sizes above a power of two, up to and with the next.
unsigned shared_memory_step(unsigned shared_bytes_per_fft);

std::vector<Workload> workloads_of(const Ranked& ranked);

/// Whether the ratio of their scores means something. It does across revisions, which is what `diff` asks.
bool is_comparable(const Ranked& a, const Ranked& b);

/// "stream 41.2 ns, conv 52 ns".
std::string describe_times(const Ranked& ranked);

/// With the bytes of the kernel that it was timed in.
unsigned block_bytes(const Ranked& ranked);

/// Those that fit the cap, tier by tier, then the others from the smallest up. Within a tier: among the remaining
/// candidates within the tie of the best remaining priced score, the smallest by (shared bytes per FFT, score, id, FFTs
/// per block), and so on. Sets `fits_cap`, and drops nothing. An incumbent goes before the others of its step of shared
/// memory. Variants go by the step of their whole block, and then by score.
std::vector<Ranked> order(std::vector<Ranked> candidates, double tie, std::optional<unsigned> cap);

/// Every candidate that works, once. The measurements must have one record_key, and may come in any order.
std::vector<Ranked> rank(std::span<const Measurement> measurements, const RankOptions& options);

}  // namespace fftune::tool
