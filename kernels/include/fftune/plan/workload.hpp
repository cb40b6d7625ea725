// The workloads that records have times of, and that the model has estimates for.
#pragma once

#include "portability.hpp"

namespace fftune_impl {

/// What bounds a kernel: loading and storing around one FFT, the same around a convolution, or the FFT itself.
enum class workload { stream, conv, resident };

}  // namespace fftune_impl

namespace fftune_impl::plan {

constexpr unsigned kWorkloadCount = 3;

}  // namespace fftune_impl::plan
