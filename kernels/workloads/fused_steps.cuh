// How the steps that the Python package writes reach their arrays. Those are the bodies of
//
//   load(at)            which returns the element of the transform's input,
//   multiply(at, held)  which changes a bin of a convolution,
//   store(at, held)     which has an element of the output,
//
// in a class that derives from `Bound`. They compute with fused_arithmetic.cuh.
#pragma once

#include <fftune/grid/arrays.hpp>

#include "fused_arithmetic.cuh"

namespace fftune_steps {

namespace gpu = fftune_impl::gpu;
using Word = unsigned long long;
using Wide = long long;

struct Divisor {
  Word count;
  Word inverse;  ///< (2^64 − 1) / count

  /// Leaves the quotient in `number`, and returns the remainder.
  template <class Count>
  FFTUNE_DEVICE Count take(Count& number) const {
    const auto divisor = static_cast<Count>(count);
    const auto low = static_cast<Count>(gpu::high_product(number, inverse));
    const Count quotient = number - low * divisor < divisor ? low : low + 1;
    const Count remainder = number - quotient * divisor;
    number = quotient;
    return remainder;
  }
};

/// All that may differ between two launches of one program. The batch's innermost dimension comes first.
template <class Unsigned, unsigned Dimensions, unsigned Offsets, unsigned Numbers, unsigned Arrays>
struct Parameter {
  using Count = Unsigned;  ///< of transforms
  static constexpr unsigned kDimensions = Dimensions;
  static constexpr unsigned kOffsets = Offsets;

  struct Shared {
    Wide numbers[Numbers];
    void* arrays[Arrays];
  };

  struct Offset {
    Wide start;
    Wide strides[Dimensions];
  };

  Word last_transform;
  Divisor counts[Dimensions];
  Offset offsets[Offsets];
  Shared shared;
};

/// The steps of one transform. It has copies, since the optimiser would read the parameter again after each store.
template <class Job, bool HasPasses>
struct Bound : Job::Shared {
  using Given = Job;

  Wide offsets[Job::kOffsets];

  template <class T>
  FFTUNE_DEVICE T* array(unsigned index, Wide offset) const {
    return gpu::as_one_base(static_cast<T*>(this->arrays[index]) + offset);
  }

  /// These leave the cache to what lies between passes. With no passes a hint would only keep the job out of the room
  /// that earlier kernels' data hold.
  template <class T>
  static FFTUNE_DEVICE T load_once(const T* from) {
    return HasPasses ? gpu::load_once(from) : gpu::load_table(from);
  }

  template <class T>
  static FFTUNE_DEVICE void store_once(T* to, const T& value) {
    HasPasses ? gpu::store_once(to, value) : gpu::store_global(to, value);
  }
};

/// What the grid is given as each of its three arguments.
template <class Steps>
struct Unbound {
  const typename Steps::Given& job;
};

/// A thread with no transform gets the last, so that it may read as any other.
template <class Element, unsigned Rank, class Steps>
FFTUNE_DEVICE Steps part_of(const Unbound<Steps>& unbound, const fftune_impl::grid::Transform& transform) {
  using Job = typename Steps::Given;
  const Job& job = unbound.job;
  Steps steps{{job.shared, {}}};
  using Count = typename Job::Count;
  Count rest = fftune_impl::plan::lesser(static_cast<Count>(transform.number), static_cast<Count>(job.last_transform));
  FFTUNE_UNROLL
  for (unsigned dimension = 0; dimension < Job::kDimensions; ++dimension) {
    const auto coordinate =
        static_cast<Wide>(dimension + 1 < Job::kDimensions ? job.counts[dimension].take(rest) : rest);
    FFTUNE_UNROLL
    for (unsigned each = 0; each < Job::kOffsets; ++each) {
      const Wide before = dimension == 0 ? job.offsets[each].start : steps.offsets[each];
      steps.offsets[each] = before + coordinate * job.offsets[each].strides[dimension];
    }
  }
  return steps;
}

/// The numbers i for which `start` + i is an index of an array. With `int` the ends are cut to ±2^29, which changes
/// nothing for an i within ±2^28, and leaves each element's work to 32 bits.
template <class Int>
struct Span {
  Int first;
  Int last;

  FFTUNE_DEVICE Span(Wide start, Wide length) : first(cut(-start)), last(cut(length - 1 - start)) {}

  FFTUNE_DEVICE bool holds(Int i) const { return first <= i && i <= last; }

  FFTUNE_DEVICE Int reflected(Int i) const {
    const Int above = fftune_impl::plan::greater<Int>(i, 2 * first - i);
    return fftune_impl::plan::lesser<Int>(above, 2 * last - above);
  }

 private:
  static FFTUNE_DEVICE Int cut(Wide end) {
    constexpr Wide kFar = Wide{1} << (8 * sizeof(Int) - 3);
    return static_cast<Int>(fftune_impl::plan::greater(fftune_impl::plan::lesser(end, kFar), -kFar));
  }
};

// Each gives an index below `length` for one that may be up to that far outside.

template <class Int>
FFTUNE_DEVICE Int replicated(Int i, Int length) {
  return fftune_impl::plan::greater<Int>(fftune_impl::plan::lesser<Int>(i, length - 1), 0);
}

template <class Int>
FFTUNE_DEVICE Int wrapped(Int i, Int length) {
  return i < 0 ? i + length : i < length ? i : i - length;
}

/// For an array whose middle element stands for `extra` more.
template <class Int>
FFTUNE_DEVICE Int stretched(Int i, Int length, Int extra) {
  return i - replicated<Int>(i - length / 2, extra + 1);
}

template <class Part>
FFTUNE_DEVICE void accumulate(Part* to, Part term) {
  gpu::add_atomically(to, term);
}

template <class Part>
FFTUNE_DEVICE void accumulate(Value<Part>* to, Value<Part> term) {
  accumulate(&to->re, term.re);
  accumulate(&to->im, term.im);
}

}  // namespace fftune_steps

template <class Steps>
inline constexpr bool fftune_impl::grid::kOnlyReads<fftune_steps::Unbound<Steps>> = !Steps::kMultiplyStores;
