// The shape of each tile: its fewest lines, its threads and its elements per thread. The tuner may choose the last two.
#pragma once

#include "tiles.hpp"

namespace fftune_impl::plan::grid {
namespace detail {

/// Up to this, longer runs are worth it to a pass that is not chained, even if its block is then alone on the SM.
constexpr unsigned kUsualTileBytes = 96 * 1024;
constexpr unsigned kUsualThreads = 256;
/// By default a thread's values take at most this much, which leaves it registers for the pass's other steps.
constexpr unsigned kBytesPerThread = kChainedTileBytes / kUsualThreads;

/// A line of reals runs as a complex one of half the size, if it can.
FFTUNE_CONSTEXPR unsigned elements_in_value(const Tile& tile) {
  return is_real(tile.config.problem) && tile.rank() == 1 && tile.config.problem.size % 2 == 0 ? 2 : 1;
}

FFTUNE_CONSTEXPR unsigned held_element_bytes(const Tile& tile) {
  return tile.rank() > 1 ? tile.element_bytes()
                         : 2 * part_bytes(tile.config.problem.precision) / elements_in_value(tile);
}

/// What a line takes in registers.
FFTUNE_CONSTEXPR unsigned long long held_bytes(const Tile& tile) {
  return 1ULL * tile.config.problem.size * held_element_bytes(tile);
}

/// The tiles of a chain share one kernel, whose registers the heaviest decides. So either all are light, and an SM
/// holds four blocks, or all are heavy and use the registers that they have.
class Shapes {
 public:
  FFTUNE_CONSTEXPR Shapes(const Config& whole, const Choices& choices, const Factoring& factoring, const Tiles& tiles)
      : whole_(whole),
        choices_(choices),
        has_passes_(tiles.size > 1),
        may_be_chained_(has_passes_ && (tiles.size > 2 ? choices.reach != 0 : is_within_reach(whole.problem, choices))),
        turning_digit_(factoring.innermost().is_scrambled() && !whole.problem.columns ? factoring.digits.size - 1
                                                                                      : kMaxDigits) {
    bool are_light = may_be_chained_;
    for (const Tile& tile : tiles) {
      if (tile.rank() == 1 && 2 * thread_bytes(tile, least_lines(tile), kUsualThreads) > kBytesPerThread)
        are_light = false;
    }
    if (are_light) most_thread_bytes_ = kBytesPerThread / 2;
    if (may_be_chained_ && !are_light) least_bytes_ = kChainedTileBytes / 2 + 1;
  }

  FFTUNE_CONSTEXPR Tile shaped(Tile tile) const {
    const TileChoice choice = choice_for(tile);
    const unsigned lines = least_lines(tile);
    const unsigned long long bytes = lines * tile.line_bytes();
    Config& config = tile.config;
    config.elements = elements_of(tile);
    config.ffts_per_block = lines;
    config.linearized = true;
    config.cap = block_byte_limit(whole_);
    if (choice.by_parts) config.cap = static_cast<unsigned>(lesser<unsigned long long>(*config.cap, bytes * 9 / 16));
    // With so little shared memory, one thread may have to hold a whole line.
    if (choice.elements == 0 && 2ULL * *config.cap < bytes) config.elements = {1, kMaxSlots};
    if (config.problem.cluster) {
      if (choice.threads != 0) config.blocks_per_fft = choice.cluster_blocks();
      return tile;
    }
    tile.wanted_threads = choice.block_threads();
    if (!tile.is_columns() && !may_be_chained_) return tile;
    if (choice.threads == 0) {
      tile.wanted_threads = usual_threads(tile, lines);
      if (tile.digit == turning_digit_) tile.most_lines = tile.lines_in_two_sectors();
    }
    if (tile.rank() == 1) config.block_dim = BlockExtent{tile.wanted_threads};
    return tile;
  }

 private:
  static FFTUNE_CONSTEXPR bool is_within_reach(const Problem& problem, const Choices& choices) {
    return 1ULL * problem.size * point_bytes(problem) <= choices.stretched_reach_bytes();
  }

  static FFTUNE_CONSTEXPR unsigned thread_bytes(const Tile& tile, unsigned lines, unsigned threads) {
    return ceil_div(tile.config.problem.size, threads / lines) * held_element_bytes(tile);
  }

  static FFTUNE_CONSTEXPR unsigned usual_threads(const Tile& tile, unsigned lines) {
    unsigned threads = kUsualThreads;
    while (threads < kMaxThreadsPerBlock && thread_bytes(tile, lines, threads) > kBytesPerThread) threads *= 2;
    return threads;
  }

  FFTUNE_CONSTEXPR TileChoice choice_for(const Tile& tile) const {
    return tile.digit < kChosenTiles ? choices_.tiles[tile.digit] : TileChoice{};
  }

  /// A tile that is the whole schedule has no other steps, and may have any.
  FFTUNE_CONSTEXPR Range elements_of(const Tile& tile) const {
    const Problem& problem = tile.config.problem;
    const unsigned each = elements_in_value(tile);
    if (const TileChoice choice = choice_for(tile); choice.elements != 0) {
      const TileChoice below{choice.elements - 1};
      return {lesser(each * below.most_elements() + 1, kMaxSlots), lesser(each * choice.most_elements(), kMaxSlots)};
    }
    if (!has_passes_ && suits_one_thread(tile)) return {problem.size, kMaxSlots};
    if (!has_passes_ && tile.chirp.size == 0 && !is_cosine(whole_.problem)) return {1, kMaxSlots};
    const unsigned bytes = tile.rank() == 1 && choice_for(tile).threads == 0 ? most_thread_bytes_ : kBytesPerThread;
    return {1, greater(each * bytes / (2 * part_bytes(problem.precision)), largest_prime_factor(problem.size))};
  }

  /// Runs of a cache line or of half of one, where the tile stays small enough, and never less than a sector.
  FFTUNE_CONSTEXPR unsigned least_columns(const Tile& tile) const {
    const auto fit = [&](unsigned columns, unsigned bytes) {
      return columns * held_bytes(tile) <= tile_bytes_within(whole_, may_be_chained_ ? bytes : kUsualTileBytes);
    };
    const unsigned half = tile.lines_in_two_sectors();
    if (tile.digit != turning_digit_ && fit(2 * half, kChainedTileBytes / 2)) return 2 * half;
    return fit(half, kChainedTileBytes) ? half : tile.lines_in_sector();
  }

  /// Such a row is staged. With several threads it would take more instructions, and in a chain its tile too few
  /// values. A chain's registers are shared, and an odd size has no good division into threads.
  FFTUNE_CONSTEXPR bool suits_one_thread(const Tile& tile) const {
    const Problem& problem = tile.config.problem;
    if (tile.rank() > 1 || tile.is_columns() || tile.chirp.size != 0) return false;
    const unsigned each =
        has_passes_ ? 2 * part_bytes(problem.precision) : tile.element_bytes() / (1 + problem.size % 2);
    return problem.size <= lesser(kBytesPerThread / each, largest_thread_size(problem.precision)) &&
           kUsualThreads * staged_bytes(problem) <= block_byte_limit(whole_);
  }

  /// Where lines are short, a tile takes many. With few values, a thread would mostly compute where they are.
  FFTUNE_CONSTEXPR unsigned least_lines(const Tile& tile) const {
    constexpr unsigned kLeastThreadsInRow = 8;
    const TileChoice choice = choice_for(tile);
    const unsigned step = tile.is_columns() ? tile.lines_in_sector() : 1;
    if (choice.threads != 0 || tile.rank() > 1 || tile.config.problem.cluster) return step;
    const unsigned least = tile.is_columns() ? least_columns(tile) : 1;
    const bool is_free = tile.is_columns() ? has_passes_ && tile.digit != turning_digit_ : may_be_chained_;
    if (!is_free || choice.elements != 0 || block_byte_limit(whole_) < least_bytes_) return least;
    if (suits_one_thread(tile)) return kUsualThreads;
    const auto wanted = static_cast<unsigned>((least_bytes_ + held_bytes(tile) - 1) / held_bytes(tile));
    return greater(least, lesser(round_up(wanted, step), kUsualThreads / (tile.is_columns() ? 1 : kLeastThreadsInRow)));
  }

  const Config& whole_;
  const Choices& choices_;
  bool has_passes_;
  bool may_be_chained_;
  /// The last of a scrambled axis. Its lines are rows at one end of its pass and columns at the other, so a warp must
  /// reach along both.
  unsigned turning_digit_;
  unsigned most_thread_bytes_ = kBytesPerThread;
  unsigned least_bytes_ = kChainedTileBytes * 9 / 32;  ///< of a tile
};

}  // namespace detail

/// Empty if a tile cannot have its shape.
FFTUNE_CONSTEXPR Optional<Tiles> shaped_tiles(const Config& config, const Choices& choices,
                                              const Factoring& factoring) {
  const Optional<Tiles> plain = tiles_of(config.problem, choices, factoring);
  if (!plain) return {};
  const detail::Shapes shapes(config, choices, factoring, *plain);
  Tiles tiles;
  for (const Tile& tile : *plain) {
    tiles.add(shapes.shaped(tile));
    if (refuse_config(tiles.last().config)) return {};
  }
  return tiles;
}

}  // namespace fftune_impl::plan::grid
