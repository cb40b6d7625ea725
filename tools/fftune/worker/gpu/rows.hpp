// Fetches a block's output as rows, wherever its workload put them.
#pragma once

#include "worker/exercise.hpp"
#include "worker/gpu/runtime.hpp"
#include "worker/grid.hpp"

namespace fftune::tool::gpu {

std::string download_rows(const Buffer& output, const Exercise& exercise, const Grid& grid, std::uint64_t block);

}  // namespace fftune::tool::gpu
