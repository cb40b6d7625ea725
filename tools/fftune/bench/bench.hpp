// The command `bench`, without its printing.
#pragma once

#include "bench/comparison.hpp"
#include "sweep/machine.hpp"
#include "sweep/settings.hpp"

namespace fftune::tool {

struct BenchResults {
  Machine machine;
  std::optional<std::string> cufftdx;  ///< its version, if it took part
  std::optional<std::string> vkfft;    ///< likewise
  std::optional<unsigned> cap;         ///< that the native kernels keep to
  std::vector<Comparison> comparisons;
};

/// Reads the database and never writes to it.
BenchResults run_bench(const Settings& settings, const WorkerOptions& workers);

}  // namespace fftune::tool
