// Runs one tile of a pass: loads it, takes it through the pass's steps, and stores it.
#pragma once

#include "staged_rows.hpp"
#include "tables.hpp"

namespace fftune_impl::grid {

using plan::grid::Action;

template <class Pass>
class TileRun {
  using Part = typename Pass::Part;
  using Value = device::Value<Part>;
  using InTile = At<Pass::outlook().tile.rank()>;
  using First = typename Pass::template FFT<Pass::outlook().first_transform()>;
  using Last = typename Pass::template FFT<Pass::outlook().last_transform()>;
  using Input = typename device::Conditional<sizeof(typename First::input_type) == sizeof(Part), Part, Value>::type;
  using Output = typename device::Conditional<sizeof(typename Last::output_type) == sizeof(Part), Part, Value>::type;

  template <Role Which, class Given>
  using End = typename device::Conditional<Pass::outlook().pass.prepares(), ChirpTables<Pass>,
                                           DataEnd<Pass, Which, Given>>::type;

 public:
  FFTUNE_DEVICE TileRun(unsigned group, unsigned tile, const plan::grid::Arguments& arguments)
      : arguments_(arguments), group_(group), tile_(tile), line_(line_in_tile(First::working_group::batchid())) {
    line_.exists = line_.exists && First::working_group::is_thread_active();
  }

  template <class Load, class Multiply>
  FFTUNE_DEVICE void compute(const Load& load, const Multiply& multiply, void* scratch) {
    if constexpr (Pass::outlook().tile.is_staged) {
      load_staged(load, StagedRows<Pass>(scratch));
    } else {
      const End<Role::load, Load> from(load, line_, arguments_);
      const auto read = [&](InTile at) { return as_element<Input>(from.load(placed(at, First::input_index(0)))); };
      if (line_.exists) First::load(values_, read);
    }
    take_steps(multiply, scratch, device::IndicesBelow<Pass::outlook().pass.steps.size>{});
  }

  template <class Store>
  FFTUNE_DEVICE void store(const Store& store, [[maybe_unused]] void* scratch) const {
    if constexpr (Pass::outlook().tile.is_staged) {
      store_staged(store, StagedRows<Pass>(scratch));
    } else {
      const End<Role::store, Store> to(store, line_, arguments_);
      if (line_.exists)
        Last::store(values_, [&](InTile at, Output value) {
          to.store(placed(at, Last::output_index(0)), as_element<Value>(value));
        });
    }
  }

 private:
  FFTUNE_DEVICE Line line_in_tile(unsigned index) const {
    return line_of<Pass>(group_, tile_ * First::ffts_per_block + index, arguments_);
  }

  template <class Load>
  FFTUNE_DEVICE void load_staged(const Load& load, const StagedRows<Pass>& rows) {
    rows.template fill<Input, First::input_length>([&](unsigned row, const Place& at) {
      const Line line = line_in_tile(row);
      const End<Role::load, Load> from(load, line, arguments_);
      return line.exists ? as_element<Input>(from.load(at)) : Input{};
    });
    const unsigned own = First::working_group::batchid();
    if (line_.exists) First::load(values_, [&](InTile at) { return rows.template get<Input>(own, at); });
    rows.hand_over();
  }

  template <class Store>
  FFTUNE_DEVICE void store_staged(const Store& store, const StagedRows<Pass>& rows) const {
    const unsigned own = First::working_group::batchid();
    rows.hand_over();
    if (line_.exists) Last::store(values_, [&](InTile at, Output value) { rows.put(own, at, value); });
    rows.template drain<Output, Last::output_length>([&](unsigned row, const Place& at, Output value) {
      const Line line = line_in_tile(row);
      const End<Role::store, Store> to(store, line, arguments_);
      if (line.exists) to.store(at, as_element<Value>(value));
    });
  }

  template <class Multiply, unsigned... Each>
  FFTUNE_DEVICE void take_steps(const Multiply& multiply, void* scratch, device::Indices<Each...> /*unused*/) {
    (take_step<Each>(multiply, scratch), ...);
  }

  template <unsigned Step, class Multiply>
  FFTUNE_DEVICE void take_step([[maybe_unused]] const Multiply& multiply, [[maybe_unused]] void* scratch) {
    constexpr Action kAction = Pass::outlook().pass.steps[Step].action;
    constexpr bool kAdjoint = Pass::outlook().pass.steps[Step].is_adjoint;
    if constexpr (kAction == Action::transform) {
      transform<typename Pass::template FFT<Step>, kAdjoint>(scratch);
    } else if constexpr (kAction == Action::twiddle) {
      twiddle<kAdjoint, Pass::outlook().count_at(Step)>();
    } else if constexpr (kAction == Action::multiply) {
      // A branch would keep a shared table's loads from starting early.
      if (kOnlyReads<Multiply> ? line_.is_placed : line_.exists)
        multiply_bins<Pass::outlook().count_at(Step)>(multiply);
    } else if constexpr (kAction == Action::halve) {
      if constexpr (kAdjoint) stand_for_images<Pass::outlook().count_at(Step)>();
    } else {
      const ChirpTables<Pass> tables(line_, arguments_);
      each_slot<Pass::outlook().count_at(Step)>([&](unsigned slot, const Place& at) {
        scale<kAdjoint>(slot, kAction == Action::chirp ? tables.chirp(at) : tables.filter(at));
      });
    }
  }

  /// A plane's coordinates come as sums of the right kind.
  static FFTUNE_DEVICE Place placed(const InTile& at, [[maybe_unused]] unsigned first) {
    constexpr unsigned kRank = Pass::outlook().tile.rank();
    Place place;
    FFTUNE_UNROLL
    for (unsigned each = 0; each < kRank; ++each)
      place.along[each] =
          kRank == 1 ? slot_coordinate(at, first) : Coordinate{static_cast<unsigned>(at[each]), at[each]};
    return place;
  }

  static FFTUNE_DEVICE unsigned first_bin() {
    if constexpr (Pass::outlook().tile.config.problem.convolution) {
      return First::bin(0);
    } else {
      return First::output_index(0);
    }
  }

  template <class FFT, bool Inverse>
  FFTUNE_DEVICE void transform(void* scratch) {
    if constexpr (!Pass::outlook().tile.config.problem.convolution) {
      FFT().execute(values_, scratch);
    } else if constexpr (Inverse) {
      FFT().inverse(values_, scratch);
    } else {
      FFT().forward(values_, scratch);
    }
  }

  /// Of a line in natural order, which all steps have but those next to a Convolution() or a plane.
  template <unsigned Count, class Visit>
  static FFTUNE_DEVICE void each_slot(Visit visit) {
    if (!First::working_group::is_thread_active()) return;
    const unsigned first = First::working_group::fftid();
    detail::Strided<First::stride, Count>{first}.each(
        [&](unsigned slot, Coordinates at) { visit(slot, Place{{slot_coordinate(at, first)}}); });
  }

  template <bool Conjugated>
  FFTUNE_DEVICE void scale(unsigned slot, const Value& factor) {
    values_[slot] = values_[slot] * (Conjugated ? device::conjugate(factor) : factor);
  }

  /// Each factor is the product of two computed roots, which takes about twice the square root of their number.
  template <bool Conjugated, unsigned Count>
  FFTUNE_DEVICE void twiddle() {
    constexpr unsigned kSpan = Pass::outlook().digit().span;
    constexpr unsigned kOrder = kSpan * Pass::outlook().digit().radix;
    constexpr unsigned kAxis = Pass::outlook().digit().axis;
    constexpr unsigned kStride = First::stride;
    constexpr unsigned kSlots = plan::ceil_div(Count, kStride);
    constexpr unsigned kRun = plan::lesser(kSlots, kSlots > 32 ? 8U : 4U);
    const unsigned low = line_.position[kAxis] % kSpan;
    Value near[kRun];
    FFTUNE_UNROLL
    for (unsigned i = 0; i < kRun; ++i) {
      const unsigned k = (First::working_group::fftid() + i * kStride) * low;
      near[i] = device::any_root<Part, kOrder, plan::lesser(kOrder, kRun * kStride * kSpan)>(k);
      scale<Conjugated>(i, near[i]);
    }
    FFTUNE_UNROLL
    for (unsigned start = kRun; start != plan::round_up(kSlots, kRun); start += kRun) {
      const Value far = device::any_root<Part, kOrder>(start * kStride * low);
      FFTUNE_UNROLL
      for (unsigned i = 0; i < kRun; ++i) {
        if (start + i < kSlots) scale<Conjugated>(start + i, far * near[i]);
      }
    }
  }

  /// The bins that are their own images lose their imaginary parts. A complex transform, whose real part is then kept,
  /// also needs the others doubled.
  template <unsigned Count>
  FFTUNE_DEVICE void stand_for_images() {
    constexpr bool kChirped = Pass::outlook().tile.chirp.size != 0;
    constexpr unsigned kSize = kChirped ? Pass::outlook().tile.chirp.size : Pass::outlook().digit().radix;
    each_slot<Count>([&](unsigned slot, const Place& at) {
      const unsigned k = Places<Pass>::in_chirp(line_, at).narrow;
      const Value value = values_[slot];
      values_[slot] =
          device::choose(k == 0 || 2 * k == kSize, Value{value.re, Part{}}, kChirped ? value + value : value);
    });
  }

  template <unsigned Count, class Multiply>
  FFTUNE_DEVICE void multiply_bins(const Multiply& multiply) {
    const DataEnd<Pass, Role::multiply, Multiply> bins(multiply, line_, arguments_);
    if constexpr (Pass::outlook().tile.chirp.size == 0) {
      First::for_each_bin(values_, [&](InTile at, Value& value) { bins.multiply(placed(at, first_bin()), value); });
    } else {
      constexpr unsigned kBins = Pass::outlook().counts(Pass::outlook().pass.multiplied)[0];
      each_slot<Count>([&](unsigned slot, const Place& at) {
        if (at.along[0].narrow < kBins) {
          bins.multiply(at, values_[slot]);
        } else {
          values_[slot] = {};
        }
      });
    }
  }

  const plan::grid::Arguments& arguments_;
  unsigned group_;
  unsigned tile_;
  Line line_;
  Value values_[plan::greater(First::storage_size, Last::storage_size)] = {};
};

}  // namespace fftune_impl::grid
