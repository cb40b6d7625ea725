// Which candidates of one FFT enter the space of a user's kernel.
#pragma once

#include "backends/library.hpp"
#include "user_kernel/variant_space.hpp"

namespace fftune::tool {

/// At most so many implementations: the scope's required candidates, what a sweep of the FFT alone would open with, and
/// their neighbours. The best of each EPT is always there. Each comes with every number of FFTs per block that is worth
/// a try.
std::vector<FftOption> fft_options(const Library& library, const Scope& scope, size_t most_implementations);

}  // namespace fftune::tool
