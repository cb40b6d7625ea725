// cuFFT: the reference in double, and a peer in `bench`.
#pragma once

#include <cufft.h>

#include "worker/gpu/runtime.hpp"
#include "worker/reference.hpp"

namespace fftune::tool::gpu {

/// cuFFT has only the natural layout, and half precision only for powers of two.
bool cufft_supports(const Problem& problem);

class CufftPlan {
 public:
  CufftPlan(const Problem& problem, std::uint64_t batch);
  CufftPlan(const CufftPlan&) = delete;
  CufftPlan& operator=(const CufftPlan&) = delete;
  ~CufftPlan();

  /// A c2r transform destroys its input.
  void execute(const Buffer& input, const Buffer& output) const;

 private:
  cufftHandle handle_ = 0;
  int direction_;
};

/// A `Dft`.
void cufft_dft(Complexes& values, unsigned size, fft_direction direction);

}  // namespace fftune::tool::gpu
