// How many blocks a timed launch has, and which of them are checked.
#pragma once

#include <cstdint>
#include <random>
#include <set>

#include "model/names.hpp"

namespace fftune::tool {

struct GridLimits {
  std::uint64_t buffer_bytes;     ///< of the input, and of the output
  std::uint64_t block_bytes;      ///< that one block reads or writes, whichever is more
  std::uint64_t blocks_per_wave;  ///< that the GPU runs at once
};

/// Whole waves where there is room for one, since a last wave that leaves SMs idle would count against large blocks.
std::uint64_t grid_blocks(Workload workload, const GridLimits& limits);

/// The first, the last and a few at random.
std::set<std::uint64_t> checked_blocks(std::uint64_t blocks, std::mt19937_64& random);

}  // namespace fftune::tool
