// A grid's implementation, as plain data: what the compiler, the tuner and the runtime all work from.
//
// A kernel runs one pass or chains several. The digits that its passes transform are its inner ones, and each value of
// the others, with the transform's number, is a slab: no pass of the kernel carries anything from one slab to another.
// Slabs are dealt out in groups, and a pass cuts a group's lines into tiles.
#pragma once

#include "passes.hpp"

namespace fftune_impl::plan::grid {

/// In the transposed layout, the arrays between passes keep this many neighbouring transforms side by side.
constexpr unsigned kLanes = 8;

struct Kernel {
  unsigned first_pass = 0;
  unsigned passes = 1;
  unsigned inner_digits = 0;  ///< a bit for each
  unsigned group = 1;         ///< slabs
  unsigned lag = 0;           ///< the groups by which a chained pass follows the one before
  unsigned threads = 0;
  unsigned shared_bytes = 0;
  unsigned cluster_blocks = 1;
  unsigned blocks_per_sm = 0;  ///< the second launch bound, or 0 for none
  bool frees_cache = false;

  FFTUNE_CONSTEXPR unsigned end_pass() const { return first_pass + passes; }
};

struct Schedule {
  Problem problem;
  Id id = 0;
  Factoring factoring;
  Tiles tiles;
  Passes passes;
  List<Kernel, kMaxPasses> kernels = {};

  /// The passes that make tables come first, each in a kernel of its own.
  FFTUNE_CONSTEXPR unsigned preparations() const {
    unsigned count = 0;
    while (passes[count].prepares()) ++count;
    return count;
  }

  /// See `Launch::follows_pass`.
  FFTUNE_CONSTEXPR bool follows_pass(unsigned pass) const { return pass > preparations(); }

  FFTUNE_CONSTEXPR unsigned trips() const { return passes.size - preparations(); }

  FFTUNE_CONSTEXPR unsigned lanes() const { return problem.columns && trips() > 1 ? kLanes : 1; }

  /// Whether one kernel chains all passes. A few groups' worth of temporary storage then serves any batch, in turns.
  FFTUNE_CONSTEXPR bool has_ring() const { return kernels.last().passes > 1 && kernels.last().passes == trips(); }

  FFTUNE_CONSTEXPR bool has_cluster() const { return tiles.last().config.problem.cluster; }

  FFTUNE_CONSTEXPR unsigned most_shared_bytes() const {
    unsigned most = 0;
    for (const Kernel& kernel : kernels) most = greater(most, kernel.shared_bytes);
    return most;
  }
};

/// What a loop counts, where that is no axis's digit.
constexpr unsigned kLaneLoop = kMaxRank;
constexpr unsigned kSlabLoop = kMaxRank + 1;

struct Loop {
  unsigned count = 1;
  unsigned axis = 0;
  unsigned span = 1;
  unsigned weight = 1;
};

/// The innermost first.
struct Loops : List<Loop, kMaxDigits + 2> {
  FFTUNE_CONSTEXPR unsigned long long product() const {
    unsigned long long result = 1;
    for (const Loop& loop : *this) result *= loop.count;
    return result;
  }
};

/// The rows of the arrays between passes start at whole sectors, unless they are too short for that to pay.
FFTUNE_CONSTEXPR unsigned pitch(const Problem& problem, unsigned length) {
  constexpr unsigned kShortRow = 32;
  const unsigned sector = kMemorySectorBytes / part_bytes(problem.precision) / (is_cosine(problem) ? 1 : 2);
  return length < kShortRow || problem.columns ? length : round_up(length, sector);
}

FFTUNE_CONSTEXPR unsigned digit_bits(unsigned first, unsigned count) {
  return ((1U << count) - 1) << first;
}

FFTUNE_CONSTEXPR unsigned own_digits(const Tile& tile) {
  return digit_bits(tile.digit, tile.rank());
}

/// The digit along which a pass's neighbouring lines should lie. Those of the last digit are its axis's neighbouring
/// bins.
FFTUNE_CONSTEXPR unsigned leading_digit(const Schedule& schedule, const Pass& pass) {
  const unsigned last = schedule.factoring.digits.size - 1;
  const Axis& innermost = schedule.factoring.innermost();
  return schedule.tiles[pass.tile].digit == last && innermost.is_scrambled() ? innermost.first_digit : last;
}

/// Adds a loop over each of these digits, with `leading` innermost.
FFTUNE_CONSTEXPR void add_loops(Loops& loops, const Schedule& schedule, const Pass& pass, unsigned digits,
                                unsigned leading) {
  const Factoring& factoring = schedule.factoring;
  for (unsigned turn = 0; turn <= factoring.digits.size; ++turn) {
    const unsigned index = turn == 0 ? leading : factoring.digits.size - turn;
    if ((digits >> index & 1) == 0) continue;
    digits &= ~(1U << index);
    const Digit& digit = factoring.digits[index];
    unsigned count = digit.radix;
    if (index == factoring.axes[digit.axis].first_digit) {
      count = ceil_div(pass.from.held[digit.axis], digit.span);
      if (index + 1 == factoring.digits.size) count = pitch(schedule.problem, count);
    }
    loops.add({count, digit.axis, digit.span, digit.weight});
  }
}

/// Those of the slabs of one transform, or of `lanes` of them.
FFTUNE_CONSTEXPR Loops slab_loops(const Schedule& schedule, const Kernel& kernel) {
  const Pass& first = schedule.passes[kernel.first_pass];
  unsigned digits = digit_bits(0, schedule.factoring.digits.size);
  Loops loops;
  if (first.prepares()) {
    const Axis& axis = schedule.factoring.axes[schedule.factoring.digits[first.tile].axis];
    digits = axis.padded != 0 ? digit_bits(axis.first_digit, axis.digits) : 0;
  } else if (schedule.lanes() > 1) {
    loops.add({schedule.lanes(), kLaneLoop});
  }
  unsigned leading = kMaxDigits;
  for (unsigned p = kernel.first_pass; p < kernel.end_pass(); ++p)
    leading = lesser(leading, leading_digit(schedule, schedule.passes[p]));
  add_loops(loops, schedule, first, digits & ~kernel.inner_digits, leading);
  return loops;
}

/// Whether the pass's neighbouring lines are in neighbouring slabs.
FFTUNE_CONSTEXPR bool crosses_slabs(const Schedule& schedule, const Kernel& kernel, const Pass& pass) {
  if (schedule.problem.columns) return true;
  return schedule.tiles[pass.tile].is_columns() && (kernel.inner_digits >> leading_digit(schedule, pass) & 1) == 0;
}

/// Those of a pass's lines in one group.
FFTUNE_CONSTEXPR Loops line_loops(const Schedule& schedule, const Kernel& kernel, const Pass& pass) {
  const bool slabs_lead = crosses_slabs(schedule, kernel, pass);
  Loops loops;
  if (slabs_lead) loops.add({kernel.group, kSlabLoop});
  add_loops(loops, schedule, pass, kernel.inner_digits & ~own_digits(schedule.tiles[pass.tile]),
            leading_digit(schedule, pass));
  if (!slabs_lead) loops.add({kernel.group, kSlabLoop});
  return loops;
}

/// The tiles of one group in the kernel's first so many passes.
FFTUNE_CONSTEXPR unsigned tiles_before(const Schedule& schedule, const Kernel& kernel, unsigned passes) {
  unsigned tiles = 0;
  for (unsigned p = kernel.first_pass; p < kernel.first_pass + passes; ++p) {
    const Pass& pass = schedule.passes[p];
    tiles += ceil_div(static_cast<unsigned>(line_loops(schedule, kernel, pass).product()), pass.lines);
  }
  return tiles;
}

/// The groups that a ring holds. The first pass reuses one that the last pass began half a lag before.
FFTUNE_CONSTEXPR unsigned ring_groups(const Kernel& kernel) {
  return (kernel.passes - 1) * kernel.lag + 1 + ceil_div(kernel.lag, 2);
}

/// The extents of one transform in `work` or `reals`, with the innermost as a pitch. Their rank is 0 if it is unused.
FFTUNE_CONSTEXPR Extents stored_extents(const Schedule& schedule, Array array) {
  Extents result;
  for (const Pass& pass : schedule.passes) {
    const End ends[] = {pass.from, pass.to};
    for (const End& end : ends) {
      if (end.array != array) continue;
      result.rank = end.held.rank;
      // Along its own axis a pass does not count reals by their positions, but its neighbour does.
      const unsigned own = array == Array::reals ? schedule.factoring.digits[pass.tile].axis : kMaxRank;
      for (unsigned a = 0; a < result.rank; ++a) result.along[a] = greater(result[a], a == own ? 1 : end.held[a]);
    }
  }
  const unsigned innermost = schedule.factoring.digits.last().axis;
  result.along[innermost] = pitch(schedule.problem, result[innermost]);
  return result;
}

}  // namespace fftune_impl::plan::grid
