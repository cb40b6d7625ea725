// The figures of a bench, and the ratios between them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "worker/protocol.hpp"

namespace fftune::tool {

struct Score {
  double time_ns = 0;  ///< per FFT
  std::optional<double> error;
  std::optional<Candidate> candidate;  ///< empty for cuFFT
};

/// One problem in one workload. A contender that is missing or failed has no score.
struct Comparison {
  Problem problem;
  Workload workload = Workload::stream;
  std::optional<double> copy_ns;  ///< empty for `resident`, which moves no data
  std::optional<Score> native;
  std::optional<Score> cufft;
  std::optional<Score> cufftdx_default;  ///< its first entry and suggested FFTs per block
  std::optional<Score> cufftdx_best;
};

/// The copy's time over the native kernel's.
std::optional<double> share_of_copy(const Comparison& comparison);

/// The peer's time over the native kernel's.
std::optional<double> speedup(const Comparison& comparison, const std::optional<Score>& peer);

struct Spread {
  double geometric_mean;
  double least;
};

/// The comparisons of all sizes of one kind of problem in one workload.
struct Group {
  Problem kind;  ///< of size 0
  Workload workload = Workload::stream;
  size_t sizes = 0;
  std::optional<Spread> share_of_copy;
  std::optional<Spread> over_cufft;
  std::optional<Spread> over_cufftdx_default;
  std::optional<Spread> over_cufftdx_best;
  std::optional<double> largest_error;  ///< of the native kernels
};

std::vector<Group> group(std::span<const Comparison> comparisons);

}  // namespace fftune::tool
