#pragma once

#include <optional>

namespace fftune::tool {

/// The SM of the first visible GPU; empty if there is no GPU or no driver. It starts CUDA in this process.
std::optional<unsigned> local_gpu_sm();

}  // namespace fftune::tool
