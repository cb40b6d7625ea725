// The tables of a Chirp in global memory, which passes of their own make.
#pragma once

#include "ends.hpp"

namespace fftune_impl::grid {

template <class Pass>
class ChirpTables {
  using Part = typename Pass::Part;
  using Value = device::Value<Part>;
  static constexpr unsigned kLength = Pass::outlook().tile.chirp.length;
  static constexpr unsigned kPoints = Pass::outlook().tile.chirp.points;
  static constexpr unsigned kBins = Pass::outlook().tile.chirp.bins;
  static constexpr unsigned kOffset = Pass::outlook().tile.chirp.offset;

 public:
  FFTUNE_DEVICE ChirpTables(const Line& line, const plan::grid::Arguments& arguments)
      : line_(line), filter_(static_cast<Value*>(arguments.tables) + kOffset) {}

  /// As the end of a pass that makes them.
  template <class Given>
  FFTUNE_DEVICE ChirpTables(const Given& /*unused*/, const Line& line, const plan::grid::Arguments& arguments)
      : ChirpTables(line, arguments) {}

  FFTUNE_DEVICE Value filter(const Place& at) const { return gpu::load_table(in_filter(at)); }

  /// Zero where neither a point nor a bin exists.
  FFTUNE_DEVICE Value chirp(const Place& at) const {
    constexpr unsigned kChirps = plan::greater(kPoints, kBins);
    return Places<Pass>::in_chirp(line_, at).narrow < kChirps ? gpu::load_table(in_filter(at) + kLength) : Value{};
  }

  FFTUNE_DEVICE Value load(const Place& at) const {
    if constexpr (Pass::outlook().pass.from.array == Array::lags) {
      return lag(Places<Pass>::in_chirp(line_, at).narrow);
    } else {
      return gpu::load_global(in_filter(at));
    }
  }

  FFTUNE_DEVICE void store(const Place& at, const Value& value) const { gpu::store_global(in_filter(at), value); }

 private:
  FFTUNE_DEVICE Value* in_filter(const Place& at) const { return filter_ + Places<Pass>::in_chirp(line_, at).wide; }

  /// The filter, over the length so that the convolution is normalised. The negative lags wrap round to its end. Each
  /// c[n] is stored by the first lag that has it.
  FFTUNE_DEVICE Value lag(unsigned index) const {
    constexpr unsigned kOrder = 2 * Pass::outlook().tile.chirp.size;
    constexpr auto kScale = static_cast<Part>(1.0 / kLength);
    const bool is_negative = index >= kBins;
    const unsigned n = is_negative ? kLength - index : index;
    if (is_negative && n >= kPoints) return {};
    const Value c = device::any_root<Part, kOrder>(static_cast<unsigned>(Index{n} * n % kOrder));
    if (!is_negative || n >= kBins) gpu::store_global(filter_ + kLength + n, c);
    return {kScale * c.re, -kScale * c.im};
  }

  const Line& line_;
  Value* filter_;
};

}  // namespace fftune_impl::grid
