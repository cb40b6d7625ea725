// The command `sweep`, for a user's kernel whose file has version 2.
#pragma once

#include "commands/sweep.hpp"
#include "user_kernel/kernel_file.hpp"

namespace fftune::tool {

/// The candidates of each FFT.
std::vector<Opening> list_fft_options(const KernelFile& file, const Settings& settings, const WorkerOptions& workers,
                                      const SweepListener& listener);

/// The budget counts from `began`.
SweepSummary sweep_variants(const KernelFile& file, const Settings& settings, const WorkerOptions& workers,
                            const SweepListener& listener, Clock::time_point began);

}  // namespace fftune::tool
