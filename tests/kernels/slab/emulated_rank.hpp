// One rank of the slab FFT on the CPU: the example's own decomposition and kernels, on the emulator.
#pragma once

#include <vector_types.h>

#include <complex>
#include <vector>

#include <fftune/plan/problem.hpp>

#include "decomposition.hpp"

namespace slab::test {

using fftune::fft_direction;

/// The lengths that have kernels here. No two are equal, so axes cannot be mixed up unnoticed.
constexpr Extent kExtent{8, 6, 12};

/// Each direction from each layout, and the same direction twice.
constexpr fft_direction kSteps[] = {fft_direction::forward, fft_direction::inverse, fft_direction::inverse,
                                    fft_direction::forward};

class EmulatedRank {
 public:
  /// It starts with its slab of an array that is the same in all ranks.
  EmulatedRank(unsigned rank, unsigned ranks);

  std::size_t message_points() const { return decomposition_.message_points(); }

  void scatter(fft_direction direction, const std::vector<float2*>& outboxes);

  /// Returns the slab's relative L2 error against FFTW, which has followed the same steps on the whole array.
  double turn_and_finish(fft_direction direction, const float2* inbox);

 private:
  Decomposition decomposition_;
  unsigned rank_;
  Layout layout_ = Layout::xyz;
  std::vector<float2> slab_;
  std::vector<std::complex<long double>> expected_;
};

}  // namespace slab::test
