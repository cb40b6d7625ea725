// The temporary storage and the launches of a schedule. The library, the emulator and the runtime all launch by this.
#pragma once

#include "arguments.hpp"
#include "schedule.hpp"

namespace fftune_impl::plan::grid {

using Bytes = unsigned long long;

/// One call of `transform` or `convolve`.
struct Call {
  unsigned long long batch = 0;
  void* temp = nullptr;
  /// The output, if it and the input are dense arrays. Then no callable can see what it holds meanwhile.
  void* dense_output = nullptr;
};

/// From this SM on, a kernel can start before the one ahead of it in the stream has flushed its stores.
constexpr unsigned kOldestEarlyStartSm = 900;

struct Launch {
  unsigned kernel = 0;
  unsigned blocks = 0;
  Bytes cleared_bytes = 0;  ///< of `arguments.counts`, to set to zero first
  Arguments arguments;
  /// It comes right after another pass of the same data. Its kernel awaits that one by itself, so that from SM 900 it
  /// may start early. No other launch may: a compiler can move a read of the caller's ahead of that wait.
  bool follows_pass = false;
};

/// What a schedule's launches need of it, worked out once so that a call takes little time.
class Launcher {
 public:
  constexpr explicit Launcher(const Schedule& schedule)
      : preparations_(schedule.preparations()),
        lanes_(schedule.lanes()),
        ring_(schedule.has_ring() ? ring_groups(schedule.kernels.last()) * schedule.kernels.last().group : 0),
        work_bytes_(2 * array_bytes(schedule, Array::work)),
        real_bytes_(array_bytes(schedule, Array::reals)),
        can_work_in_output_(is_work_like_output(schedule)),
        largest_batch_(kLargestPoints / schedule.problem.size) {
    for (const Tile& tile : schedule.tiles) {
      const Bytes values = tile.chirp.offset + tile.chirp.table_values();
      table_bytes_ = greater(table_bytes_, values * 2 * part_bytes(schedule.problem.precision));
    }
    for (const Kernel& kernel : schedule.kernels) {
      Shape shape{kernel, static_cast<unsigned>(slab_loops(schedule, kernel).product())};
      for (unsigned p = 0; p <= kernel.passes; ++p) shape.tiles_before[p] = tiles_before(schedule, kernel, p);
      for (unsigned p = 0; p < kernel.passes; ++p) shape.follows_pass[p] = schedule.follows_pass(kernel.first_pass + p);
      shapes_.add(shape);
    }
    unsigned long long most = kPointsAtOnce / schedule.problem.size;
    if (ring_ == 0 && work_bytes_ + real_bytes_ > 0) most = lesser(most, kBytesAtOnce / (work_bytes_ + real_bytes_));
    at_once_ = greater(static_cast<unsigned>(most) / lanes_, 1U) * lanes_;
  }

  /// Every offset into a larger one would still fit 64 bits, but no memory would hold it.
  constexpr unsigned long long largest_batch() const { return largest_batch_; }

  constexpr const Kernel& kernel(unsigned index) const { return shapes_[index].kernel; }

  /// Of Bluestein's tables, which each call makes in its temporary storage.
  constexpr Bytes table_bytes() const { return table_bytes_; }

  /// For a caller that keeps the tables, and has made them there with `each_preparation`.
  constexpr Launcher with_tables(void* tables) const {
    Launcher copy = *this;
    copy.table_bytes_ = 0;
    copy.kept_tables_ = tables;
    return copy;
  }

  /// It never falls as the batch grows. The storage may have any alignment.
  constexpr Bytes temp_bytes(unsigned long long batch) const {
    const Bytes used = batch == 0 ? 0 : layout(batch).end;
    return used == 0 ? 0 : used + kAlignment - 1;
  }

  /// Calls `visit` with each launch that makes the tables, in the order of their stream, until it returns false.
  template <class Visit>
  bool each_preparation(void* tables, Visit& visit) const {
    for (unsigned k = 0; k < preparations_; ++k) {
      if (!launch(k, {1, 0, 1, 0, 0, kAllPasses, tables}, visit)) return false;
    }
    return true;
  }

  /// The same for all launches of a call.
  template <class Visit>
  bool each_launch(const Call& call, Visit visit) const {
    if (call.batch == 0) return true;
    const Layout at = layout(call.batch);
    auto* const base = static_cast<unsigned char*>(call.temp) + -reinterpret_cast<Bytes>(call.temp) % kAlignment;
    if (kept_tables_ == nullptr && !each_preparation(base, visit)) return false;
    Arguments arguments{call.batch, 0, 0, 0, ring_};
    arguments.tables = kept_tables_ == nullptr ? base : kept_tables_;
    arguments.counts = reinterpret_cast<unsigned*>(base + at.counts);
    arguments.work = base + at.work;
    arguments.reals = base + at.reals;
    for (; call.batch > arguments.first; arguments.first += at_once_) {
      arguments.transforms = static_cast<unsigned>(lesser<unsigned long long>(call.batch - arguments.first, at_once_));
      if (can_work_in_output_ && call.dense_output != nullptr) {
        arguments.work = static_cast<unsigned char*>(call.dense_output) + arguments.first * work_bytes_;
        arguments.ring = 0;
      }
      for (unsigned k = preparations_; k < shapes_.size; ++k) {
        if (!launch(k, arguments, visit)) return false;
      }
    }
    return true;
  }

 private:
  static constexpr Bytes kAlignment = 256;
  static constexpr unsigned long long kLargestPoints = 1ULL << 48;
  /// A larger batch is launched in pieces, so that a kernel counts in 32 bits and the storage is bounded.
  static constexpr unsigned long long kPointsAtOnce = 1ULL << 28;
  static constexpr Bytes kBytesAtOnce = 1ULL << 29;

  struct Shape {
    Kernel kernel;
    unsigned slabs = 1;  ///< of `lanes_` transforms
    unsigned tiles_before[kMaxPasses + 1] = {};
    bool follows_pass[kMaxPasses] = {};
  };

  /// The tables are at 0.
  struct Layout {
    Bytes counts;
    Bytes work;
    Bytes reals;
    Bytes end;
  };

  /// Of one part of each of a transform's elements.
  static constexpr Bytes array_bytes(const Schedule& schedule, Array array) {
    const Extents stored = stored_extents(schedule, array);
    return stored.rank == 0 ? 0 : Bytes{stored.product()} * part_bytes(schedule.problem.precision);
  }

  /// Working there keeps less in the cache, and leaves it nothing to write back but the result.
  static constexpr bool is_work_like_output(const Schedule& schedule) {
    const Problem& problem = schedule.problem;
    if (is_real(problem) || problem.columns || input_extents(problem) != output_extents(problem)) return false;
    for (const Axis& axis : schedule.factoring.axes) {
      if (axis.is_scrambled() && !problem.convolution) return false;
    }
    return stored_extents(schedule, Array::work) == output_extents(problem);
  }

  static constexpr Bytes aligned(Bytes bytes) { return (bytes + kAlignment - 1) / kAlignment * kAlignment; }

  constexpr unsigned groups(unsigned index, unsigned transforms) const {
    return ceil_div(ceil_div(transforms, lanes_) * shapes_[index].slabs, shapes_[index].kernel.group);
  }

  constexpr Layout layout(unsigned long long batch) const {
    const auto transforms = static_cast<unsigned>(lesser<unsigned long long>(batch, at_once_));
    const unsigned stored = round_up(ring_ == 0 ? transforms : lesser(transforms, ring_), lanes_);
    Bytes counts = 0;
    for (unsigned k = 0; k < shapes_.size; ++k) {
      if (kernel(k).passes > 1) counts = greater<Bytes>(counts, 1 + groups(k, transforms));
    }
    Layout at{aligned(table_bytes_), 0, 0, 0};
    at.work = at.counts + aligned(counts * sizeof(unsigned));
    at.reals = at.work + aligned(stored * work_bytes_);
    at.end = at.reals + stored * real_bytes_;
    return at;
  }

  /// A chain with no more groups than its lag would overlap nothing, so its passes are launched apart.
  template <class Visit>
  bool launch(unsigned index, Arguments arguments, Visit& visit) const {
    const Shape& shape = shapes_[index];
    const Kernel& launched = shape.kernel;
    arguments.groups = groups(index, arguments.transforms);
    if (launched.passes > 1 && arguments.groups > launched.lag) {
      const unsigned rounds = arguments.groups + (launched.passes - 1) * launched.lag;
      return visit(Launch{index, rounds * shape.tiles_before[launched.passes],
                          (1 + Bytes{arguments.groups}) * sizeof(unsigned), arguments});
    }
    for (arguments.pass = 0; arguments.pass != launched.passes; ++arguments.pass) {
      const unsigned tiles = shape.tiles_before[arguments.pass + 1] - shape.tiles_before[arguments.pass];
      const unsigned blocks = arguments.groups * tiles * launched.cluster_blocks;
      if (!visit(Launch{index, blocks, 0, arguments, shape.follows_pass[arguments.pass]})) return false;
    }
    return true;
  }

  unsigned preparations_;
  unsigned lanes_;
  unsigned ring_;
  Bytes work_bytes_;  ///< for each transform, as the next
  Bytes real_bytes_;
  bool can_work_in_output_;
  unsigned long long largest_batch_;
  Bytes table_bytes_ = 0;
  void* kept_tables_ = nullptr;
  unsigned at_once_ = 1;
  List<Shape, kMaxPasses> shapes_;
};

}  // namespace fftune_impl::plan::grid
