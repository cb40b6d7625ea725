// The parts of a tuned header that only a user's kernel has: its names and its macros.
#pragma once

#include "backends/library.hpp"

namespace fftune::tool {

/// "tuned_app_filter", and "fft_1024_fp32_c2c_sm_900" within it.
std::string tuned_namespace(std::string_view kernel_or_backend);
std::string problem_namespace(const Problem& problem);

/// A line for each FFT and each parameter, to stand where the library's names are visible.
std::string variant_declarations(const Variant& variant, const Library& library);

/// The kernel of a variant, by a name that holds wherever its tuned header and its source are included.
std::string tuned_kernel_name(const Ranked& ranked);

struct TunedKernel {
  Ranked winner;
  KernelOrigin origin;
};

/// The defines that all agree on, and a macro that names the kernel. They end the header, where they upset nothing.
/// A define that the user's build gives another value is an error.
std::string format_macros(const std::vector<TunedKernel>& kernels, const std::string& space);

}  // namespace fftune::tool
