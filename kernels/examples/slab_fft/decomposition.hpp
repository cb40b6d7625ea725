// How a 3D array is shared among ranks, and the three passes that transform it. Nothing here needs a GPU.
//
// Write an array's axes as [a][b][c], the last one contiguous, and a′ for one rank's share of a. A transform is
//
//   scatter   FFT along c, stored transposed to the rank that owns that c:   [a′][b][c] → [a][c′][b]
//   turn      FFT along b, stored transposed:                                [a][c′][b] → [c′][b][a]
//   finish    FFT along a, in place.
//
// So it reverses the axes, in either direction, and the next transform puts them back. Each transposed store stays
// within one plane, which is a page or two of memory, and what one rank sends another is contiguous.
#pragma once

#include <cstddef>
#include <string>

#include <fftune/plan/portability.hpp>

namespace slab {

struct Extent {
  unsigned x;
  unsigned y;
  unsigned z;

  std::size_t points() const { return std::size_t{x} * y * z; }
};

/// "256" or "60x64x256". Throws if it is neither.
Extent parse_extent(const std::string& text);

std::string describe(const Extent& extent);

/// The order of the axes in memory. The ranks share out the first.
enum class Layout { xyz, zyx };

constexpr Layout reversed(Layout layout) {
  return layout == Layout::xyz ? Layout::zyx : Layout::xyz;
}

/// Where the values of a dense box lie in the whole array, taken as [x][y][z].
struct View {
  std::size_t points;
  unsigned middle_length;
  unsigned inner_length;
  std::size_t origin;
  std::size_t outer_stride;
  std::size_t middle_stride;
  std::size_t inner_stride;

  FFTUNE_CONSTEXPR std::size_t place(std::size_t index) const {
    const std::size_t row = index / inner_length;
    return origin + row / middle_length * outer_stride + row % middle_length * middle_stride +
           index % inner_length * inner_stride;
  }
};

/// FFTs of all rows of some planes. A transposed store cuts each row into parts, one for each destination.
struct Pass {
  unsigned planes;
  unsigned rows;
  unsigned length;
  unsigned part_length;
  std::size_t plane_stride;  ///< of the input
  std::size_t row_stride;

  FFTUNE_CONSTEXPR std::size_t row_start(unsigned plane, unsigned row) const {
    return plane * plane_stride + row * row_stride;
  }

  /// Within a part, element e of row r of the plane goes to this plus e·rows + r.
  FFTUNE_CONSTEXPR std::size_t transposed_start(unsigned plane) const {
    return std::size_t{plane} * part_length * rows;
  }
};

struct Passes {
  Pass scatter;
  Pass turn;
  Pass finish;
};

class Decomposition {
 public:
  /// Throws unless the ranks divide x and z.
  Decomposition(Extent extent, unsigned ranks);

  /// Values that one rank holds.
  std::size_t slab_points() const { return extent_.points() / ranks_; }

  /// Values that one rank sends another.
  std::size_t message_points() const { return slab_points() / ranks_; }

  Passes passes(Layout from) const;
  View view(Layout layout, unsigned rank) const;

 private:
  Extent extent_;
  unsigned ranks_;
};

}  // namespace slab
