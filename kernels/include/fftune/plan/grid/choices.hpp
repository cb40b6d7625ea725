// What a tuner chooses of a grid's schedule, and its id. A grade is a place in one of the tables below.
#pragma once

#include "../extents.hpp"
#include "../id.hpp"
#include "../optional.hpp"

namespace fftune_impl::plan::grid {

constexpr unsigned kIdVersion = 5;
constexpr unsigned kGrades = 8;
constexpr unsigned kMaxDigitsPerAxis = 4;
constexpr unsigned kChosenTiles = 4;  ///< any others have the default shape

struct AxisChoice {
  /// The axis is factored into this many shorter transforms, with a pass for each.
  unsigned digits = 1;
  /// It runs as Bluestein's convolution, and the digits are those of the padded length.
  bool is_padded = false;
};

/// Grade 0 leaves each to the default.
struct TileChoice {
  unsigned elements = 0;
  unsigned threads = 0;  ///< of the block; for a cluster, its blocks
  bool by_parts = false;

  /// Complex values in a thread, which has more than at the grade below.
  FFTUNE_CONSTEXPR unsigned most_elements() const {
    const unsigned table[kGrades] = {0, 4, 8, 12, 16, 24, 32, 64};
    return table[elements];
  }

  FFTUNE_CONSTEXPR unsigned block_threads() const {
    const unsigned table[kGrades] = {0, 32, 64, 128, 256, 384, 512, 1024};
    return table[threads];
  }

  FFTUNE_CONSTEXPR unsigned cluster_blocks() const {
    const unsigned table[kGrades] = {0, 2, 3, 4, 6, 8, 12, 16};
    return table[threads];
  }
};

struct Choices {
  static constexpr unsigned kEvenSkew = 3;
  static constexpr unsigned kUsualDistance = 4;

  /// How many of the last axes one tile takes together, and whether a cluster holds that tile.
  unsigned rank_on_chip = 1;
  bool cluster = false;
  AxisChoice axes[kMaxRank] = {};
  /// Each grade doubles an axis's last digit, beside its others.
  unsigned skew = kEvenSkew;
  unsigned reach = 0;
  unsigned distance = kUsualDistance;
  TileChoice tiles[kChosenTiles] = {};  ///< by axis, and then by digit
  /// What a chained pass has read leaves the cache first. That pays only where a chain fills it.
  bool frees_cache = false;

  /// Passes are chained as long as the data that they have in common is within this.
  FFTUNE_CONSTEXPR unsigned reach_bytes() const { return reach == 0 ? 0 : 128 * 1024U << reach; }

  /// An odd number of bins and a pitch must not put a power of two out of reach.
  FFTUNE_CONSTEXPR unsigned stretched_reach_bytes() const { return reach_bytes() + reach_bytes() / 8; }

  /// How far a chained pass follows the one before, in the data that all passes take meanwhile. Usually that is a
  /// little more than a large GPU's registers hold, so that the tiles which a pass needs are just done.
  FFTUNE_CONSTEXPR unsigned distance_bytes() const {
    const unsigned table[kGrades] = {6, 9, 12, 16, 20, 26, 34, 44};
    return table[distance] << 20;
  }
};

FFTUNE_CONSTEXPR Id encode(const Choices& choices) {
  IdWriter writer;
  writer.put(IdField::version, kIdVersion);
  writer.put(IdField::stage, choices.rank_on_chip - 1);
  writer.put(IdField::flag, choices.cluster);
  for (const AxisChoice& axis : choices.axes) {
    writer.put(IdField::stage, axis.digits - 1);
    writer.put(IdField::flag, axis.is_padded);
  }
  writer.put(IdField::grade, choices.skew);
  writer.put(IdField::grade, choices.reach);
  writer.put(IdField::grade, choices.distance);
  for (const TileChoice& tile : choices.tiles) {
    writer.put(IdField::grade, tile.elements);
    writer.put(IdField::grade, tile.threads);
    writer.put(IdField::flag, tile.by_parts);
  }
  writer.put(IdField::flag, choices.frees_cache);
  return writer.id;
}

/// Empty if it is no grid's id. Whether the choices suit a problem shows when its schedule is made.
FFTUNE_CONSTEXPR Optional<Choices> decode(Id id) {
  IdReader reader{id};
  if (reader.take(IdField::version) != kIdVersion) return {};
  Choices choices;
  choices.rank_on_chip = reader.take(IdField::stage) + 1;
  choices.cluster = reader.take<bool>(IdField::flag);
  for (AxisChoice& axis : choices.axes) {
    axis.digits = reader.take(IdField::stage) + 1;
    axis.is_padded = reader.take<bool>(IdField::flag);
  }
  choices.skew = reader.take(IdField::grade);
  choices.reach = reader.take(IdField::grade);
  choices.distance = reader.take(IdField::grade);
  for (TileChoice& tile : choices.tiles) {
    tile.elements = reader.take(IdField::grade);
    tile.threads = reader.take(IdField::grade);
    tile.by_parts = reader.take<bool>(IdField::flag);
  }
  choices.frees_cache = reader.take<bool>(IdField::flag);
  return reader.rest == 0 ? choices : Optional<Choices>{};
}

}  // namespace fftune_impl::plan::grid
