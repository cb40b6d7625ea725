// Times kernels beside a copy, cuFFT and VkFFT, with Google Benchmark.
#pragma once

#include "worker/gpu/workbench.hpp"

namespace fftune::tool::gpu {

/// All work on the same buffers, and their repetitions are shuffled together, so drift favours none.
BenchTimings run_bench(Workbench& workbench, const BenchRequest& request);

}  // namespace fftune::tool::gpu
