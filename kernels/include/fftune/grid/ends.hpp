// How a pass loads and stores its elements: the array that has them, and the form in which it does.
#pragma once

#include "../device/split_twiddles.hpp"
#include "places.hpp"

namespace fftune_impl::grid {

using plan::grid::Array;
using plan::grid::Form;

enum class Role { load, multiply, store };

template <class Pass, Role Which>
FFTUNE_CONSTEXPR plan::grid::End end_of() {
  const plan::grid::Pass& pass = Pass::outlook().pass;
  return Which == Role::load ? pass.from : Which == Role::store ? pass.to : pass.multiplied;
}

/// The extents of the caller's array in that role.
FFTUNE_CONSTEXPR plan::Extents lengths_of(const plan::Problem& problem, Role role) {
  if (role == Role::multiply) return plan::spectrum_extents(problem);
  return role == Role::load ? plan::input_extents(problem) : plan::output_extents(problem);
}

FFTUNE_CONSTEXPR bool has_reals(const plan::Problem& problem, Role role) {
  return role == Role::load ? plan::loads_reals(problem) : role == Role::store && plan::stores_reals(problem);
}

/// The caller's array or callable, for one transform. All transforms share a dense spectrum to multiply by.
template <class Pass, Role Which, class Given>
class CallersArray {
  using Part = typename Pass::Part;
  static constexpr unsigned kRank = plan::rank(Pass::outlook().problem);

 public:
  using Element =
      typename device::Conditional<has_reals(Pass::outlook().problem, Which), Part, device::Value<Part>>::type;

  FFTUNE_DEVICE CallersArray(const Given& given, const Line& line, const plan::grid::Arguments& arguments)
      : part_(part_of<Element, kRank>(given, transform(arguments.first + line.transform, arguments.batch))) {}

  FFTUNE_DEVICE Element load(const Place& place) const { return part_.load(at(place)); }

  FFTUNE_DEVICE void store(const Place& place, const Element& value) const { part_.store(at(place), value); }

  FFTUNE_DEVICE void multiply(const Place& place, Element& value) const { part_.multiply(at(place), value); }

 private:
  static FFTUNE_DEVICE Transform transform(Index number, Index batch) {
    constexpr bool kColumns = Pass::outlook().problem.columns;
    constexpr unsigned kLength = lengths_of(Pass::outlook().problem, Which).product();
    if (Which == Role::multiply) return {number, 0, 1};
    return kColumns ? Transform{number, number, batch} : Transform{number, number * kLength, 1};
  }

  static FFTUNE_DEVICE At<kRank> at(const Place& place) {
    constexpr plan::Extents kLengths = lengths_of(Pass::outlook().problem, Which);
    return coordinates_in<kRank>(kLengths, place);
  }

  decltype(part_of<Element, kRank>(detail::some<Given>(), Transform{})) part_;
};

/// One transform in the temporary storage.
template <class Pass, Array Kind>
class StoredArray {
  using Part = typename Pass::Part;
  static constexpr unsigned kLanes = Pass::outlook().lanes;

  static FFTUNE_CONSTEXPR plan::Extents extents() {
    return Kind == Array::work ? Pass::outlook().work : Pass::outlook().reals;
  }

 public:
  using Element = typename device::Conditional<Kind == Array::work, device::Value<Part>, Part>::type;

  template <class Given>
  FFTUNE_DEVICE StoredArray(const Given& /*unused*/, const Line& line, const plan::grid::Arguments& arguments)
      : first_(static_cast<Element*>(Kind == Array::work ? arguments.work : arguments.reals)) {
    constexpr bool kMayTurn = Pass::outlook().kernel.passes > 1;
    constexpr Index kLength = extents().product();
    const unsigned slot = kMayTurn && arguments.ring != 0 ? line.transform % arguments.ring : line.transform;
    first_ = gpu::as_one_base(first_ + slot / kLanes * (kLength * kLanes) + slot % kLanes);
  }

  FFTUNE_DEVICE Element load(const Place& place) const {
    constexpr bool kFreesCache = Pass::outlook().kernel.frees_cache;
    return kFreesCache ? gpu::load_once(at(place)) : gpu::load_global(at(place));
  }

  FFTUNE_DEVICE void store(const Place& place, const Element& value) const { gpu::store_global(at(place), value); }

 private:
  FFTUNE_DEVICE Element* at(const Place& place) const {
    constexpr plan::Extents kExtents = extents();
    return first_ + offset_in(kExtents, place) * kLanes;
  }

  Element* first_;
};

/// What both kinds of element are to the other: a real is a complex value, and a complex value keeps its real part.
template <class To, class Part>
FFTUNE_DEVICE To as_element(const device::Value<Part>& value) {
  if constexpr (detail::kSame<To, Part>) {
    return value.re;
  } else {
    return value;
  }
}

template <class To, class Part>
FFTUNE_DEVICE To as_element(const Part& real) {
  return as_element<To>(device::Value<Part>{real, Part{}});
}

/// The end of a pass that has the transform's own data.
template <class Pass, Role Which, class Given>
class DataEnd {
  using Part = typename Pass::Part;
  using Value = device::Value<Part>;
  static constexpr Form kForm = end_of<Pass, Which>().form;
  static constexpr Array kArray = end_of<Pass, Which>().array;
  static constexpr unsigned kAxis = Pass::outlook().digit().axis;
  static constexpr unsigned kExtent = Pass::outlook().axis().extent;
  /// Of the reals of a cosine transform.
  static constexpr unsigned kLength = lengths_of(Pass::outlook().problem, Which)[kAxis];

  using Data = typename device::Conditional<kArray == Array::caller, CallersArray<Pass, Which, Given>,
                                            StoredArray<Pass, kArray>>::type;
  using Element = typename Data::Element;

 public:
  FFTUNE_DEVICE DataEnd(const Given& given, const Line& line, const plan::grid::Arguments& arguments)
      : line_(line), data_(given, line, arguments) {}

  FFTUNE_DEVICE Value load(const Place& at) const {
    if (!holds(at)) return {};
    if constexpr (kForm == Form::positions) {
      return as_element<Value>(data_.load(Places<Pass>::position(line_, at)));
    } else if constexpr (kForm == Form::folded_points) {
      return {load_real(unfolded(at)), Part{}};
    } else {
      const Bin bin = Places<Pass>::bin(line_, at);
      if (!is_given(bin)) return {};
      if constexpr (kForm == Form::bins) {
        return on_way_back(bin, data_.load(bin.place));
      } else {
        const Part own = load_real(bin.place);
        const unsigned k = bin.place.along[kAxis].narrow;
        const Part image = k == 0 ? Part{} : 2 * k == kExtent ? own : load_real(opposite(bin.place));
        return on_way_back(bin, Value{own, -image} * device::conjugate(quarter_step(k)));
      }
    }
  }

  FFTUNE_DEVICE void store(const Place& at, Value value) const {
    if (!holds(at)) return;
    if constexpr (kForm == Form::positions) {
      data_.store(Places<Pass>::position(line_, at), as_element<Element>(value));
    } else if constexpr (kForm == Form::folded_points) {
      store_real(unfolded(at), value.re);
    } else {
      const Bin bin = Places<Pass>::bin(line_, at);
      if (!is_given(bin)) return;
      if (bin.is_conjugate) value.im = -value.im;
      if constexpr (kForm == Form::bins) {
        data_.store(bin.place, value);
      } else {
        const unsigned k = bin.place.along[kAxis].narrow;
        value = (value + value) * quarter_step(k);
        store_real(bin.place, value.re);
        if (k != 0 && 2 * k != kExtent) store_real(opposite(bin.place), -value.im);
      }
    }
  }

  /// As a store and a load would, with the caller's product between them.
  FFTUNE_DEVICE void multiply(const Place& at, Value& value) const {
    const Bin bin = Places<Pass>::bin(line_, at);
    if (!holds(at) || !is_given(bin)) {
      value = {};
      return;
    }
    if (bin.is_conjugate) value.im = -value.im;
    data_.multiply(bin.place, value);
    value = on_way_back(bin, value);
  }

 private:
  FFTUNE_DEVICE bool holds(const Place& at) const {
    constexpr unsigned kHeld = end_of<Pass, Which>().held[kAxis];
    if constexpr (Pass::outlook().overshoots(end_of<Pass, Which>(), kAxis)) {
      return Places<Pass>::position(line_, at).along[kAxis].narrow < kHeld;
    } else {
      return true;
    }
  }

  /// The passes over a scrambled axis keep all of its bins, whatever the lengths.
  template <unsigned Axis>
  static FFTUNE_DEVICE bool is_within(const Place& place) {
    constexpr unsigned kGiven = lengths_of(Pass::outlook().problem, Which)[Axis];
    constexpr bool kCut = kForm == Form::bins && kGiven < plan::spectrum_extents(Pass::outlook().problem)[Axis];
    if constexpr (kCut) {
      return place.along[Axis].narrow < kGiven;
    } else {
      return true;
    }
  }

  static FFTUNE_DEVICE bool is_given(const Bin& bin) {
    return bin.exists && is_within<0>(bin.place) && is_within<1>(bin.place) && is_within<2>(bin.place);
  }

  static FFTUNE_DEVICE Value on_way_back(const Bin& bin, Value value) {
    if (bin.is_conjugate) value.im = -value.im;
    return device::choose(bin.counts_twice, value + value, value);
  }

  /// exp(−πi·k / 2N), for k up to N/2.
  static FFTUNE_DEVICE Value quarter_step(unsigned k) { return device::any_root<Part, 4 * kExtent, kExtent / 2>(k); }

  FFTUNE_DEVICE Place unfolded(const Place& at) const {
    Place place = Places<Pass>::position(line_, at);
    Coordinate& n = place.along[kAxis];
    n = n.narrow < (kExtent + 1) / 2 ? n.times(2) : n.times(2).taken_from(2 * kExtent - 1);
    return place;
  }

  static FFTUNE_DEVICE Place opposite(Place place) {
    place.along[kAxis] = place.along[kAxis].taken_from(kExtent);
    return place;
  }

  static FFTUNE_DEVICE bool has_real(const Place& place) {
    return kLength == kExtent || place.along[kAxis].narrow < kLength;
  }

  FFTUNE_DEVICE Part load_real(const Place& place) const { return has_real(place) ? data_.load(place) : Part{}; }

  FFTUNE_DEVICE void store_real(const Place& place, Part real) const {
    if (has_real(place)) data_.store(place, real);
  }

  const Line& line_;
  Data data_;
};

}  // namespace fftune_impl::grid
