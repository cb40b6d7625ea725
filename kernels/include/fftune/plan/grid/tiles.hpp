// A tile is what one block or cluster transforms in a pass: a few lines along one digit, or a few planes. Its
// implementation is selected as that of any Block() or Cluster() description.
#pragma once

#include "../select.hpp"
#include "digits.hpp"

namespace fftune_impl::plan::grid {

/// Bluestein's algorithm for one digit or a whole axis. With c[n] = exp(−πi·n²/size),
///
///   X[k] = c[k]·Σ (x[n]·c[n])·conj(c[k − n])  for n < points and k < bins,
///
/// a convolution that is padded to `length`. Its tables are the filter's spectrum and then c.
struct Chirp {
  unsigned size = 0;  ///< 0 where there is none
  unsigned points = 0;
  unsigned bins = 0;
  unsigned length = 0;
  bool spans_axis = false;
  unsigned offset = 0;  ///< of its tables, in values

  /// One point is only padded: the first bin of its transform is itself.
  FFTUNE_CONSTEXPR bool has_tables() const { return size > 1 || spans_axis; }

  FFTUNE_CONSTEXPR unsigned table_values() const {
    return has_tables() ? round_up(length + greater(points, bins), 16) : 0;
  }

  FFTUNE_CONSTEXPR bool has_tables_of(const Chirp& other) const {
    return size == other.size && points == other.points && bins == other.bins && !spans_axis && !other.spans_axis;
  }
};

FFTUNE_CONSTEXPR unsigned point_bytes(const Problem& problem) {
  return part_bytes(problem.precision) * (is_real(problem) ? 1 : 2);
}

struct Tile {
  unsigned digit = 0;  ///< the first, if it has several
  Chirp chirp;
  /// What its implementation is selected for. The FFTs per block are the fewest lines that will do.
  Config config = {};
  unsigned wanted_threads = 0;  ///< or 0, for the planner's number of lines
  unsigned most_lines = kNoLimit;

  // Known once it is selected.
  Id id = 0;
  unsigned threads_per_line = 0;
  unsigned bytes_per_line = 0;
  unsigned blocks = 1;
  unsigned registers = 0;
  unsigned held_registers = 0;
  unsigned lines = 0;      ///< in a kernel of its own
  bool is_staged = false;  ///< see grid/staged_rows.hpp

  FFTUNE_CONSTEXPR unsigned rank() const { return plan::rank(config.problem); }

  FFTUNE_CONSTEXPR bool is_columns() const { return config.problem.columns; }

  /// Whether it can share a kernel with wider tiles, whose other threads then idle.
  FFTUNE_CONSTEXPR bool can_idle() const { return static_cast<bool>(config.block_dim); }

  FFTUNE_CONSTEXPR unsigned element_bytes() const { return point_bytes(config.problem); }

  FFTUNE_CONSTEXPR unsigned long long line_bytes() const { return 1ULL * config.problem.size * element_bytes(); }

  FFTUNE_CONSTEXPR unsigned lines_in_sector() const { return kMemorySectorBytes / element_bytes(); }

  FFTUNE_CONSTEXPR unsigned lines_in_two_sectors() const { return 2 * lines_in_sector(); }
};

using Tiles = List<Tile, kMaxDigits>;

/// A block whose values take more than this is alone on its SM, and spills.
constexpr unsigned kLargestTileBytes = 128 * 1024;
/// Two such blocks share an SM, so that one works while the other waits for its turn.
constexpr unsigned kChainedTileBytes = kLargestTileBytes / 2;

/// Exchanging by parts, a block holds twice its shared memory in values with little loss.
FFTUNE_CONSTEXPR unsigned tile_bytes_within(const Config& config, unsigned most) {
  return lesser(most, 2 * block_byte_limit(config));
}

namespace detail {

FFTUNE_CONSTEXPR Chirp chirp_of(const Axis& axis, const Digit& digit, Precision precision) {
  if (axis.padded != 0) return {axis.extent, axis.points, axis.bins, axis.padded, true};
  if (!needs_chirp(digit.radix, precision)) return {};
  const bool is_first = digit.weight == 1;
  const unsigned points = is_first ? ceil_div(axis.points, digit.span) : digit.radix;
  const unsigned bins = axis.digits == 1 ? axis.bins : is_first && axis.is_real ? digit.radix / 2 + 1 : digit.radix;
  return {digit.radix, points, bins, padded_length(points + bins - 1)};
}

/// The digit whose pass comes last on the way to the bins. See passes.hpp for the order.
FFTUNE_CONSTEXPR unsigned spectral_digit(const Factoring& factoring) {
  return factoring.innermost().is_scrambled() ? factoring.digits.size - 1
                                              : factoring.axes[factoring.digits[0].axis].last_digit();
}

FFTUNE_CONSTEXPR Problem tile_problem(const Problem& whole, const Factoring& factoring, const Tile& tile,
                                      unsigned rank) {
  const unsigned last = tile.digit + rank - 1;
  const Axis& axis = factoring.axes[factoring.digits[last].axis];
  Extents along{rank};
  for (unsigned each = 0; each < rank; ++each) along.along[each] = factoring.digits[tile.digit + each].radix;
  if (tile.chirp.size != 0 && !tile.chirp.spans_axis) along.along[0] = tile.chirp.length;
  Problem problem = with_extents({}, along);
  problem.precision = whole.precision;
  problem.sm = whole.sm;
  if (axis.is_real && last == axis.first_digit && tile.chirp.size == 0) problem.type = fft_type::r2c;
  // The last digit of a scrambled axis has its neighbouring bins in neighbouring lines.
  problem.columns = whole.columns || last + 1 < factoring.digits.size || axis.is_scrambled();
  problem.convolution =
      whole.convolution && tile.digit == spectral_digit(factoring) && tile.chirp.size == 0 && !is_real(problem);
  return problem;
}

/// Whether the last `rank` axes are each one digit that a block transforms by itself.
FFTUNE_CONSTEXPR bool is_whole_on_chip(const Problem& problem, const Factoring& factoring, unsigned rank) {
  if (rank > factoring.axes.size || is_cosine(problem)) return false;
  for (unsigned a = factoring.axes.size - rank; a < factoring.axes.size; ++a) {
    if (factoring.axes[a].digits != 1 || needs_chirp(factoring.axes[a].extent, problem.precision)) return false;
  }
  return true;
}

}  // namespace detail

/// Before they have a shape. Empty if no block or cluster could take one of them.
FFTUNE_CONSTEXPR Optional<Tiles> tiles_of(const Problem& whole, const Choices& choices, const Factoring& factoring) {
  const bool is_special = choices.rank_on_chip > 1 || choices.cluster;
  if (is_special && !detail::is_whole_on_chip(whole, factoring, choices.rank_on_chip)) return {};
  const unsigned count = factoring.digits.size + 1 - choices.rank_on_chip;
  Tiles tiles;
  unsigned table_values = 0;
  for (unsigned index = 0; index < count; ++index) {
    const Digit& digit = factoring.digits[index];
    const Axis& axis = factoring.axes[digit.axis];
    const bool is_last = index + 1 == count;
    Tile tile{index, detail::chirp_of(axis, digit, whole.precision)};
    tile.chirp.offset = axis.padded != 0 && index > axis.first_digit ? tiles.last().chirp.offset : table_values;
    for (const Tile& earlier : tiles) {
      if (tile.chirp.has_tables_of(earlier.chirp)) tile.chirp.offset = earlier.chirp.offset;
    }
    table_values = greater(table_values, tile.chirp.offset + tile.chirp.table_values());
    tile.config.problem = detail::tile_problem(whole, factoring, tile, is_last ? choices.rank_on_chip : 1);
    tile.config.problem.cluster = is_last && choices.cluster;
    if (refuse_problem(tile.config.problem)) return {};
    // A cluster gives a real line's bins in another order than its inverse takes, so no product can lie between them.
    const bool is_split_real = tile.config.problem.cluster && tile.rank() == 1 && is_real(tile.config.problem);
    if (is_split_real && whole.convolution && count == 1) return {};
    tiles.add(tile);
  }
  return tiles;
}

/// The lines that the tile takes in a block of so many threads. Columns come in whole sectors.
FFTUNE_CONSTEXPR unsigned lines_in(const Tile& tile, unsigned threads, unsigned shared_bytes) {
  const unsigned least = ffts_per_block(tile.config);
  unsigned lines =
      lesser(threads / tile.threads_per_line, static_cast<unsigned>(kChainedTileBytes / tile.line_bytes()));
  lines = lesser(lines, kRegistersPerSm / (tile.registers * tile.threads_per_line));
  if (tile.bytes_per_line != 0) lines = lesser(lines, shared_bytes / tile.bytes_per_line);
  if (tile.is_columns()) lines -= lines % tile.lines_in_sector();
  return greater(lesser(lines, tile.most_lines), least);
}

/// Of a staged row: an odd number of values, so that the rows start in different banks.
FFTUNE_CONSTEXPR unsigned staged_bytes(const Problem& problem) {
  return (spectrum_length(problem) | 1) * 2 * part_bytes(problem.precision);
}

/// Whether a row's threads would access short runs, and parts of sectors. For reals that are shared among threads,
/// staging would cost more instructions than it saves.
FFTUNE_CONSTEXPR bool needs_staging(const Tile& tile) {
  constexpr unsigned kLongestRow = 64;
  const Problem& problem = tile.config.problem;
  if (tile.rank() > 1 || tile.is_columns() || tile.chirp.size != 0 || problem.size > kLongestRow) return false;
  const unsigned run_bytes = tile.threads_per_line * tile.element_bytes();
  return tile.threads_per_line == 1 ||
         (!is_real(problem) && run_bytes % kMemorySectorBytes != 0 && run_bytes < 4 * kMemorySectorBytes);
}

/// Their threads must fill a warp, and be as many as a row's elements.
FFTUNE_CONSTEXPR unsigned least_staged_rows(const Tile& tile) {
  const unsigned threads = greater(tile.config.problem.size, kWarpSize);
  return greater(ffts_per_block(tile.config), ceil_div(threads, tile.threads_per_line));
}

FFTUNE_CONSTEXPR Tile with_selection(Tile tile, const Selection& selection, unsigned shared_bytes) {
  const Problem& problem = tile.config.problem;
  Plan plan = selection.plan;
  tile.id = plan::encode(plan);
  tile.threads_per_line = plan.threads;
  tile.bytes_per_line = shared_bytes_per_fft(problem, plan);
  const unsigned bytes_if_staged = greater(tile.bytes_per_line, staged_bytes(problem));
  tile.is_staged = needs_staging(tile) && least_staged_rows(tile) * bytes_if_staged <= shared_bytes;
  if (tile.is_staged) tile.bytes_per_line = bytes_if_staged;
  tile.blocks = plan.blocks;
  // A claim is cut to what the block can have.
  plan.claim = Claim::none;
  tile.registers = needed_registers(problem, plan);
  tile.held_registers = slots(plan) * value_registers(problem.precision);
  tile.lines = tile.wanted_threads != 0 ? lines_in(tile, tile.wanted_threads, shared_bytes)
                                        : planned_ffts_per_block(problem, plan, shared_bytes);
  if (tile.is_staged)
    tile.lines = greater(lines_in(tile, tile.lines * plan.threads, shared_bytes), least_staged_rows(tile));
  return tile;
}

}  // namespace fftune_impl::plan::grid
