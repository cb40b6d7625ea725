// The choices for a grid that has no record, in the order that they are tried: the fewest trips through memory first.
#pragma once

#include "tiles.hpp"

namespace fftune_impl::plan::grid {

/// A chain needs an L2 cache that holds all that the GPU's blocks work on at once, and a few groups. GPUs of the SMs
/// that are not listed have too little.
FFTUNE_CONSTEXPR unsigned usual_reach(unsigned sm) {
  if (sm == 1000 || sm == 1030) return 7;
  if (sm == 900) return 6;
  return sm == 800 || sm == 890 || sm == 1200 ? 5 : 0;
}

/// A scrambled axis's last digit gets the longer lines. Its tile takes only a few, which should fill a block. Its pass
/// also has rows at one end, where the first digit's has short runs at both unless it takes many columns.
FFTUNE_CONSTEXPR unsigned usual_skew(const Problem& problem, const Choices& choices) {
  constexpr unsigned kFillsBlock = 384;
  constexpr unsigned kHasLongRuns = 1024;
  const AxisChoice axis = choices.axes[rank(problem) - 1];
  unsigned skew = Choices::kEvenSkew;
  if (axis.digits == 1 || axis.is_padded || problem.columns) return skew;
  const unsigned extent = extents(problem)[rank(problem) - 1];
  // A large prime would leave the last digit only the few small factors.
  const Factors even = factored(extent, axis.digits, skew);
  const bool has_short_rest = needs_chirp(even[0], problem.precision) && !needs_chirp(even.last(), problem.precision);
  if (has_short_rest && factored(extent, axis.digits, skew + 1).last() == even[0]) return skew + 1;
  for (unsigned more = skew + 1; more < kGrades; ++more) {
    const Factors now = factored(extent, axis.digits, skew);
    const Factors next = factored(extent, axis.digits, more);
    const unsigned longest = now[0] > kHasLongRuns      ? kLargestTileBytes / kMemorySectorBytes
                             : now.last() < kFillsBlock ? 3 * kFillsBlock
                                                        : 0;
    if (next.last() > now.last() && next.last() <= longest && !needs_chirp(next.last(), problem.precision)) skew = more;
  }
  return skew;
}

namespace detail {

/// The fewest digits whose lines each take at most so many bytes: alone as a row, or a sector's worth as columns.
FFTUNE_CONSTEXPR Optional<AxisChoice> fewest_digits(const Problem& problem, unsigned index, unsigned tile_bytes) {
  const Axis axis = axis_of(problem, index);
  const unsigned value_bytes = 2 * part_bytes(problem.precision);
  bool is_row = !problem.columns;
  for (unsigned later = index + 1; later < rank(problem); ++later)
    is_row = is_row && extents(problem)[later] == 1 && !axis_of(problem, later).is_real;
  const unsigned longest_column = greater(tile_bytes / kMemorySectorBytes, largest_thread_size(problem.precision));
  const unsigned longest_row = lesser(greater(tile_bytes / value_bytes, longest_column), largest_size(problem));
  const unsigned whole = needs_chirp(axis.extent, problem.precision) ? padded_length(axis) : axis.extent;
  if (whole <= (is_row ? longest_row : longest_column)) return AxisChoice{};
  const bool paddings[] = {false, true};
  for (const bool is_padded : paddings) {
    for (unsigned digits = 2; digits <= kMaxDigitsPerAxis; ++digits) {
      bool fits = true;
      for (const unsigned radix : factored(is_padded ? padded_length(axis) : axis.extent, digits, Choices::kEvenSkew))
        fits = fits && radix > 1 &&
               (needs_chirp(radix, problem.precision) ? padded_length(2 * radix - 1) : radix) <= longest_column;
      if (fits) return AxisChoice{digits, is_padded};
    }
  }
  return {};
}

/// With the last `rank_on_chip` axes in one tile, and passes over the others.
FFTUNE_CONSTEXPR Optional<Choices> with_passes(const Problem& problem, Choices choices, unsigned axes,
                                               unsigned tile_bytes) {
  if (axes > 0) choices.reach = usual_reach(problem.sm);
  for (unsigned index = 0; index < axes; ++index) {
    const Optional<AxisChoice> axis = fewest_digits(problem, index, tile_bytes);
    if (!axis) return {};
    choices.axes[index] = *axis;
  }
  if (tile_bytes == kLargestTileBytes) choices.skew = usual_skew(problem, choices);
  return choices;
}

struct OnChip {
  bool is_whole;  ///< or else the planes of a volume
  bool cluster;
  unsigned sixteenths;  ///< of the largest tile, that its values may take
};

FFTUNE_CONSTEXPR Optional<Choices> on_chip(const Config& config, const OnChip& way) {
  const Problem& problem = config.problem;
  if (problem.columns || is_cosine(problem) || (!way.is_whole && rank(problem) < kMaxRank)) return {};
  const unsigned element_bytes = point_bytes(problem);
  const unsigned points = way.is_whole ? problem.size : problem.size / extents(problem)[0];
  const unsigned tile_bytes = tile_bytes_within(config, kLargestTileBytes);
  if (1ULL * points * element_bytes >
      lesser(way.sixteenths * tile_bytes / 16, way.cluster ? kNoLimit : 2 * block_byte_limit(config)))
    return {};
  // A real plane's bins take a little more than its points, and a block that cannot hold them spills most of them.
  const bool has_more_bins = is_real(problem) && rank(problem) > 1 && !way.cluster;
  if (has_more_bins && points * element_bytes >= 2 * kLargestTileBytes) return {};
  if (needs_chirp(points, problem.precision) || (way.cluster && 2 * points * element_bytes <= tile_bytes)) return {};
  const Optional<Choices> choices =
      with_passes(problem, {way.is_whole ? rank(problem) : 2, way.cluster}, way.is_whole ? 0 : 1, tile_bytes);
  // A cluster is not chained, and a volume within reach makes only one trip if all of its passes are.
  const bool loses_chain = choices && way.cluster && 1ULL * problem.size * element_bytes <= choices->reach_bytes();
  return loses_chain ? Optional<Choices>{} : choices;
}

}  // namespace detail

constexpr unsigned kPlannedChoices = 10;

/// Empty if that way does not suit the config. The last ones have ever shorter digits, for small caps.
FFTUNE_CONSTEXPR Optional<Choices> planned(const Config& config, unsigned index) {
  // A plane or a volume whose block is alone on its SM is faster in a cluster. A real convolution is not, since its
  // bins must meet their mirror images. Convolutions in the largest clusters are no faster than a chain.
  const Problem& problem = config.problem;
  const unsigned in_block = rank(problem) == 1 ? 16 : problem.convolution && is_real(problem) ? 24 : 9;
  const detail::OnChip ways[] = {{true, false, in_block}, {true, true, problem.convolution ? 64U : 128U},
                                 {true, false, 32},       {false, false, 9},
                                 {false, true, 64},       {false, false, 16}};
  constexpr unsigned kWays = sizeof ways / sizeof ways[0];
  if (index < kWays) return detail::on_chip(config, ways[index]);
  const unsigned tile_bytes = tile_bytes_within(config, kLargestTileBytes) >> 2 * (index - kWays);
  return detail::with_passes(config.problem, {}, rank(config.problem), tile_bytes);
}

}  // namespace fftune_impl::plan::grid
