// The one ranking: from the measurements of a record's problems to its candidates, best first.
#pragma once

#include <fftune/plan/budget.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/measurement.hpp"

namespace fftune::tool {

/// One state of a kernel's JSON file, source and data.
struct KernelVersion {
  std::string source_hash;
  KernelOrigin origin;
  /// Not empty while the hash is only that of a file, to which `for_catalog` has yet to add the headers that lie here.
  SearchFolders folders;
};

struct RankOptions {
  BackendId backend = kOwnBackend;
  /// If empty, those of the default ones that were measured.
  std::vector<Workload> workloads;
  double tie = plan::Terms{}.tie;
  std::optional<unsigned> cap;  ///< bytes per block
  /// What a native entry must gain to pass the default budget. It acts in selection, and changes no order.
  double memory_price = plan::Terms{}.memory_price;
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
  /// The candidates of a tier were timed on one GPU model, in one revision, problem and set of workloads.
  unsigned tier = 0;
  bool fits_cap = true;
  bool has_lost_times = false;             ///< it was read from a record whose comment is gone or garbled
  std::map<Workload, double> time_ns;      ///< the median in each workload of the score; empty unless measured
  std::optional<Resources> resources;      ///< of the workload that takes the most registers
  Problem problem;                         ///< that the figures are of
  std::shared_ptr<const Run> run;          ///< one that they come from
  std::shared_ptr<const Variant> variant;  ///< see Measurement
  /// The same as `time_ns`, in the default workloads that the score leaves out.
  std::map<Workload, double> unscored_ns = {};
};

/// Steps double: one holds the sizes above a power of two, up to and with the next.
unsigned shared_memory_step(unsigned shared_bytes_per_fft);

std::vector<Workload> workloads_of(const Ranked& ranked);

/// Whether the ratio of their scores means something. It does across revisions, which is what `diff` asks.
bool is_comparable(const Ranked& a, const Ranked& b);

/// Whether `a` has the better score with its own FFTs per block, or gains more than the tie in some workload.
bool is_faster_somewhere(const Ranked& a, const Ranked& b, double tie);

/// As if that were the only workload of its score. It has no time if it was not timed there.
Ranked in_workload_alone(Ranked ranked, Workload workload);

/// "stream 41.2 ns, conv 52 ns".
std::string describe_times(const Ranked& ranked);

/// With the bytes of the kernel that it was timed in.
unsigned block_bytes(const Ranked& ranked);

/// Those that fit the cap, tier by tier, then the others from the smallest up. Within a tier: among the remaining
/// candidates within the tie of the best remaining score, the smallest by (shared bytes per FFT, score, id, FFTs
/// per block), and so on. Sets `fits_cap`, and drops nothing.
/// Variants go by the step of their whole block, and then by score.
std::vector<Ranked> order(std::vector<Ranked> candidates, double tie, std::optional<unsigned> cap);

/// The candidates that work, in sets whose times compare: the most trusted first, and those that were only compiled
/// last. None is empty. The measurements must have one record_key, and may come in any order.
std::vector<std::vector<Ranked>> rank_tiers(std::span<const Measurement> measurements, const RankOptions& options);

/// Every candidate of those tiers, once.
std::vector<Ranked> rank(std::span<const Measurement> measurements, const RankOptions& options);

}  // namespace fftune::tool
