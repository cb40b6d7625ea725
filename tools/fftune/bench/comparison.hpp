// The figures of a bench, and the ratios between them.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "worker/protocol.hpp"

namespace fftune::tool {

struct Score {
  double time_ns = 0;  ///< per FFT
  std::optional<double> error;
  std::optional<Candidate> candidate;  ///< empty for cuFFT and VkFFT
};

/// One problem in one workload. A contender that is missing or failed has no score.
struct Comparison {
  Problem problem;
  Workload workload = Workload::stream;
  std::optional<double> copy_ns;     ///< empty for `resident`, which moves no data
  std::optional<Score> native;       ///< the library's selection, which is the same in all workloads
  std::optional<Score> native_best;  ///< the fastest in this one
  std::optional<Score> cufft;
  std::optional<Score> vkfft;
  std::optional<Score> cufftdx_default;  ///< its first entry and suggested FFTs per block
  std::optional<Score> cufftdx_best;
};

/// One of a comparison's scores.
using Role = std::optional<Score> Comparison::*;

/// What a native kernel is held against.
enum class Rival { copy, cufft, vkfft, cufftdx_default, cufftdx_best, best_peer };

inline constexpr std::array kRivals{Rival::copy,         Rival::cufft,    Rival::vkfft, Rival::cufftdx_default,
                                    Rival::cufftdx_best, Rival::best_peer};

void keep_faster(std::optional<Score>& kept, const std::optional<Score>& challenger);

/// The rival's time over that of one of the native kernels.
std::optional<double> speedup(const Comparison& comparison, Role native, Rival rival);

struct Spread {
  double geometric_mean;
  double least;
};

/// How one of the native kernels fares over several sizes.
struct Standing {
  std::map<Rival, Spread> speedups;  ///< each over the sizes that have the rival
  std::optional<double> largest_error;
};

/// The comparisons of all sizes of one kind of problem in one workload.
struct Group {
  Problem kind;  ///< of size 0
  Workload workload = Workload::stream;
  size_t sizes = 0;
  Standing native;
  Standing native_best;
};

std::vector<Group> group(std::span<const Comparison> comparisons);

}  // namespace fftune::tool
