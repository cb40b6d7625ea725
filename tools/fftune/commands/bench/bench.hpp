// The command `bench`.
#pragma once

#include "commands/bench/comparison.hpp"
#include "sweep/machine.hpp"
#include "sweep/settings.hpp"
#include "sweep/summary.hpp"

namespace fftune::tool {

struct BenchResults {
  Machine machine;
  std::map<BackendId, std::string> peer_versions;  ///< of the other back ends that took part
  std::optional<std::string> vkfft;                ///< its version, if it took part
  std::optional<unsigned> cap;                     ///< that the native kernels keep to
  std::vector<Comparison> comparisons;
  bool interrupted = false;  ///< then the comparisons are those that were finished
  // What the descriptions fixed.
  std::optional<unsigned> elements_per_thread;
  std::optional<unsigned> ffts_per_block;
  std::optional<unsigned> blocks_per_fft;
  std::optional<workload> tuned_for;
  bool compat = false;
};

/// Reads the database and never writes to it.
BenchResults run_bench(const Settings& settings, const WorkerOptions& workers, const SweepListener& listener = {});

}  // namespace fftune::tool
