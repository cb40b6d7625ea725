// Counts bank conflicts from the address functions that the kernels use. Too slow for constant expressions: it serves
// the tuner's model and the tests.
#pragma once

#include "shape.hpp"

namespace fftune::plan {

struct Wavefronts {
  unsigned ideal = 0;  ///< with no conflicts
  unsigned actual = 0;
};

namespace detail {

enum class Side { grouped, strided };

/// The first warp of a block, and its accesses to one exchange.
struct WarpAccesses {
  Exchange exchange;
  unsigned lanes;
  unsigned unit;
  unsigned row_units;

  /// One instruction. The hardware serves as many lanes at a time as could fill a wavefront.
  constexpr void count(Side side, Slot slot, Wavefronts& total) const {
    const Stage& stage = side == Side::grouped ? exchange.grouped : exchange.strided;
    const unsigned width = side == Side::grouped ? exchange.vector : 1;
    const unsigned banks = kWavefrontBytes / (unit * width);
    for (unsigned first = 0; first < lanes; first += banks) {
      unsigned depth[kWarpSize] = {};
      unsigned deepest = 0;
      for (unsigned index = first; index < lesser(first + banks, lanes); ++index) {
        const Lane lane{index % exchange.threads, index / exchange.threads};
        const unsigned butterfly = lane.thread + slot.butterfly * exchange.threads;
        if (butterfly >= stage.butterflies) continue;
        const Address address = side == Side::grouped
                                    ? exchange.grouped_address(lane, slot, butterfly / exchange.butterflies_per_round())
                                    : exchange.strided_address(lane, slot, slot.element / exchange.elements_per_round);
        deepest =
            greater(deepest, ++depth[(lane.row * row_units + static_cast<unsigned>(address.sum())) / width % banks]);
      }
      total.ideal += lesser(deepest, 1U);
      total.actual += deepest;
    }
  }
};

}  // namespace detail

/// Shared-memory wavefronts of the block's first warp, over the exchanges between stages.
constexpr Wavefronts count_wavefronts(const Problem& problem, const Plan& plan, unsigned ffts_per_block) {
  Wavefronts total;
  const unsigned units = row_units(problem, plan);
  for (unsigned boundary = 0; units > 0 && boundary <= plan.stage_count; ++boundary) {
    if (!has_exchange(plan, boundary)) continue;
    const detail::WarpAccesses warp{exchange(problem.precision, plan, boundary),
                                    lesser(block_threads(problem, plan, ffts_per_block), kWarpSize),
                                    unit_bytes(problem.precision, plan), units};
    const Stage& grouped = warp.exchange.grouped;
    const Stage& strided = warp.exchange.strided;
    for (unsigned b = 0; b < grouped.per_thread; ++b) {
      for (unsigned r = 0; r < grouped.radix; r += warp.exchange.vector)
        warp.count(detail::Side::grouped, {b, r}, total);
    }
    for (unsigned b = 0; b < strided.per_thread; ++b) {
      for (unsigned r = 0; r < strided.radix; ++r) warp.count(detail::Side::strided, {b, r}, total);
    }
  }
  return total;
}

}  // namespace fftune::plan
