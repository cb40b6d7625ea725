// The limits of each SM, and how many blocks fit on one.
#pragma once

#include "integers.hpp"

namespace fftune_impl::plan {

constexpr unsigned kOldestSm = 700;
constexpr unsigned kWarpSize = 32;
constexpr unsigned kMaxThreadsPerBlock = 1024;
constexpr unsigned kMaxRegistersPerThread = 255;
constexpr unsigned kRegistersPerSm = 65536;
constexpr unsigned kSchedulersPerSm = 4;

/// A kernel must ask for more shared memory than this before it is launched.
constexpr unsigned kBytesWithoutOptIn = 48 * 1024;

/// Shared memory serves this many bytes at once: 32 banks of 4.
constexpr unsigned kWavefrontBytes = 128;

struct Architecture {
  unsigned sm;
  unsigned shared_bytes_per_sm;
  unsigned shared_bytes_per_block;
  unsigned threads_per_sm;
  unsigned blocks_per_sm;
  unsigned fp32_lanes;  ///< FMAs per cycle
  unsigned fp64_lanes;
  unsigned largest_size;  ///< in half and float
  unsigned largest_fp64_size;
};

/// An SM that is not listed gets the limits of the highest listed one below it.
FFTUNE_CONSTEXPR Architecture architecture(unsigned sm) {
  constexpr unsigned kKiB = 1024;
  const Architecture known[] = {
      {700, 96 * kKiB, 96 * kKiB, 2048, 32, 64, 32, 24389, 12167},
      {720, 96 * kKiB, 96 * kKiB, 2048, 32, 64, 2, 24389, 12167},
      {750, 64 * kKiB, 64 * kKiB, 1024, 16, 64, 2, 16384, 8192},
      {800, 164 * kKiB, 163 * kKiB, 2048, 32, 64, 32, 32768, 16384},
      {860, 100 * kKiB, 99 * kKiB, 1536, 16, 128, 2, 24389, 12167},
      {870, 164 * kKiB, 163 * kKiB, 1536, 16, 128, 2, 32768, 16384},
      {880, 100 * kKiB, 99 * kKiB, 1536, 16, 128, 2, 24389, 12167},
      {890, 100 * kKiB, 99 * kKiB, 1536, 24, 128, 2, 24389, 12167},
      {900, 228 * kKiB, 227 * kKiB, 2048, 32, 128, 64, 32768, 16384},
      {1000, 228 * kKiB, 227 * kKiB, 2048, 32, 128, 64, 32768, 16384},
      {1010, 228 * kKiB, 227 * kKiB, 1536, 24, 128, 2, 32768, 16384},
      {1030, 228 * kKiB, 227 * kKiB, 2048, 32, 128, 2, 32768, 16384},
      {1070, 228 * kKiB, 227 * kKiB, 1024, 16, 128, 2, 32768, 16384},
      {1100, 228 * kKiB, 227 * kKiB, 1536, 24, 128, 2, 32768, 16384},
      {1200, 100 * kKiB, 99 * kKiB, 1536, 24, 128, 2, 24389, 12167},
  };
  Architecture found = known[0];
  for (const Architecture& row : known) {
    if (row.sm <= sm) found = row;
  }
  found.sm = sm;
  return found;
}

/// A kernel must ask for larger clusters than this before it is launched, and not every SM has them.
constexpr unsigned kPortableBlocksPerCluster = 8;
constexpr unsigned kOldestClusterSm = 900;

/// 1 on an SM without clusters.
FFTUNE_CONSTEXPR unsigned most_blocks_per_cluster(unsigned sm) {
  if (sm < kOldestClusterSm) return 1;
  return sm == 900 || sm == 1000 || sm == 1030 ? 2 * kPortableBlocksPerCluster : kPortableBlocksPerCluster;
}

/// What one block of a kernel occupies.
struct BlockResources {
  unsigned threads;
  unsigned registers_per_thread;
  unsigned shared_bytes;
};

enum class OccupancyLimit { blocks, threads, registers, shared_memory };

struct Occupancy {
  unsigned blocks_per_sm;  ///< 0 if the block cannot be launched
  OccupancyLimit limited_by;
};

/// The most registers per thread with which an SM holds this many blocks of this many threads.
FFTUNE_CONSTEXPR unsigned register_budget(unsigned threads, unsigned blocks = 1) {
  const unsigned warps = round_up(blocks * ceil_div(threads, kWarpSize), kSchedulersPerSm);
  return lesser(kMaxRegistersPerThread, kRegistersPerSm / (warps * kWarpSize) / 8 * 8);
}

FFTUNE_CONSTEXPR Occupancy occupancy(const Architecture& arch, const BlockResources& block) {
  const unsigned warps = ceil_div(block.threads, kWarpSize);
  // Each scheduler owns a quarter of the registers, and hands them out eight per thread at a time.
  const unsigned registers_per_warp = round_up(greater(block.registers_per_thread, 1U), 8) * kWarpSize;
  const unsigned by_registers = kRegistersPerSm / kSchedulersPerSm / registers_per_warp * kSchedulersPerSm / warps;
  const unsigned by_threads = block.threads > kMaxThreadsPerBlock ? 0 : arch.threads_per_sm / kWarpSize / warps;
  // From SM 800 the driver reserves 1 KiB for each block.
  const unsigned allocated =
      arch.sm >= 800 ? round_up(block.shared_bytes + 1024, 128) : round_up(block.shared_bytes, 256);
  const unsigned by_shared_memory =
      block.shared_bytes > arch.shared_bytes_per_block ? 0 : arch.shared_bytes_per_sm / greater(allocated, 1U);

  Occupancy result{arch.blocks_per_sm, OccupancyLimit::blocks};
  if (by_threads < result.blocks_per_sm) result = {by_threads, OccupancyLimit::threads};
  if (by_registers < result.blocks_per_sm) result = {by_registers, OccupancyLimit::registers};
  if (by_shared_memory < result.blocks_per_sm) result = {by_shared_memory, OccupancyLimit::shared_memory};
  return result;
}

}  // namespace fftune_impl::plan
