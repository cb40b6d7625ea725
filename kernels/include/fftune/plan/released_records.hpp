// What the released records chose for large transforms. A program that relied on a block of at most 48 KiB there does
// not opt in to more, and would fail to launch with it.
#pragma once

#include "config.hpp"

namespace fftune_impl::plan {
namespace detail {

struct ReleasedRecord {
  enum class Kind { complex, normal, folded };

  struct Entry {
    unsigned elements;
    unsigned block_bytes;  ///< with the fewest FFTs
  };

  Precision precision;
  unsigned executed_size;
  Kind kind;
  Entry entries[10];  ///< best first, without those that make no difference here

  FFTUNE_CONSTEXPR bool serves(const Problem& problem) const {
    if (precision != problem.precision || executed_size != plan::executed_size(problem)) return false;
    return kind == Kind::complex || (is_real(problem) && is_folded(problem) == (kind == Kind::folded));
  }
};

}  // namespace detail

/// Whether the released records gave these limits an entry within 48 KiB, for a block with the fewest FFTs.
FFTUNE_CONSTEXPR bool had_small_entry(const Problem& problem, const Limits& limits) {
  if (problem.convolution || problem.cluster) return false;
  using Kind = detail::ReleasedRecord::Kind;
  // Those with an entry over 48 KiB. A real transform's own record goes before the complex one.
  // clang-format off
  const detail::ReleasedRecord records[] = {
      {Precision::fp32, 8192, Kind::folded, {{32, 65536}, {32, 32768}, {64, 66048}, {16, 65664}, {8, 82048}}},
      {Precision::fp32, 8192, Kind::normal, {{32, 65536}, {64, 65792}, {32, 32768}, {16, 65664}, {8, 73792}}},
      {Precision::fp32, 16384, Kind::folded, {{32, 131072}, {64, 131584}, {16, 131328}, {32, 65536}, {32, 32768}}},
      {Precision::fp32, 16384, Kind::normal, {{32, 131072}, {64, 131328}, {32, 69632}, {16, 131328}, {32, 32768}}},
      {Precision::fp32, 32768, Kind::folded,
       {{32, 131200}, {32, 131072}, {64, 131328}, {32, 65664}, {64, 73728}, {64, 65536}, {64, 32768}}},
      {Precision::fp32, 32768, Kind::normal,
       {{64, 131328}, {64, 131200}, {64, 131072}, {64, 65536}, {32, 131200}, {64, 32768}}},
      {Precision::fp16, 8192, Kind::complex, {{32, 34816}}},
      {Precision::fp16, 16384, Kind::complex, {{32, 131072}, {64, 131072}, {32, 32768}}},
      {Precision::fp16, 32768, Kind::complex, {{64, 131200}, {64, 73728}, {64, 65536}, {64, 32768}}},
      {Precision::fp32, 5120, Kind::complex, {{32, 41088}, {40, 41024}, {16, 41216}, {20, 42016}, {64, 46080}}},
      {Precision::fp32, 6144, Kind::complex,
       {{32, 49408}, {48, 49280}, {48, 27648}, {32, 49280}, {16, 49408}, {32, 26112}}},
      {Precision::fp32, 6561, Kind::complex, {{27, 52632}, {27, 52488}, {27, 29208}}},
      {Precision::fp32, 7680, Kind::complex, {{40, 61504}, {32, 61952}, {48, 61696}, {40, 32256}}},
      {Precision::fp32, 7776, Kind::complex,
       {{36, 62208}, {27, 63000}, {18, 63504}, {36, 32576}, {27, 62208}, {48, 63760}, {54, 62640}, {54, 4032}}},
      {Precision::fp32, 8192, Kind::complex,
       {{32, 65536}, {64, 32768}, {32, 16384}, {16, 65664}, {8, 73792}, {8, 33024}}},
      {Precision::fp32, 10000, Kind::complex, {{40, 80000}, {20, 84896}, {20, 80032}, {25, 82120}, {40, 41600}}},
      {Precision::fp32, 10240, Kind::complex,
       {{32, 82176}, {40, 81984}, {16, 82176}, {40, 20736}, {64, 82944}, {20, 82976}, {32, 49152}}},
      {Precision::fp32, 12288, Kind::complex,
       {{48, 98560}, {64, 98816}, {32, 98816}, {64, 52224}, {48, 98432}, {24, 110784}, {16, 98560}, {48, 53248},
        {64, 27648}, {32, 6912}}},
      {Precision::fp32, 15625, Kind::complex, {{25, 126600}, {25, 125000}, {25, 63300}, {25, 32500}}},
      {Precision::fp32, 16384, Kind::complex, {{64, 131072}, {32, 131072}, {32, 32768}}},
      {Precision::fp32, 16807, Kind::complex, {{49, 138424}, {49, 134840}, {49, 134456}, {49, 76856}, {49, 19768}}},
      {Precision::fp32, 19683, Kind::complex, {{27, 157464}, {27, 78948}, {27, 78732}, {27, 41060}}},
      {Precision::fp32, 20480, Kind::complex,
       {{32, 164352}, {32, 164096}, {64, 164864}, {40, 184640}, {40, 168000}, {20, 165920}, {40, 51200},
        {32, 82048}, {40, 15360}}},
      {Precision::fp32, 24576, Kind::complex,
       {{64, 196864}, {48, 196864}, {64, 98560}, {48, 196800}, {32, 196864}, {64, 55296}, {64, 30720}}},
      {Precision::fp32, 32768, Kind::complex, {{64, 131328}, {64, 131072}, {64, 65536}, {32, 131200}, {64, 32768}}},
      {Precision::fp64, 4096, Kind::complex,
       {{16, 16384}, {32, 65536}, {32, 16384}, {8, 65664}, {8, 36864}, {4, 65792}, {64, 33280}, {4, 8192}}},
      {Precision::fp64, 8192, Kind::complex,
       {{32, 131072}, {32, 65536}, {32, 32768}, {16, 131200}, {16, 36864}, {8, 131200}, {8, 32768}}},
      {Precision::fp64, 16384, Kind::complex, {{64, 135168}, {64, 131584}, {64, 131328}, {64, 32768}}},
  };
  // clang-format on
  const unsigned size = executed_size(problem);
  for (const detail::ReleasedRecord& record : records) {
    if (!record.serves(problem)) continue;
    for (const detail::ReleasedRecord::Entry& entry : record.entries) {
      if (entry.elements < limits.least_elements || entry.elements > limits.most_elements) continue;
      if (ceil_div(size, entry.elements) > limits.threads || (limits.exact && size % entry.elements != 0)) continue;
      if (entry.block_bytes / implicit_batching(problem.precision) <= limits.shared_bytes)
        return entry.block_bytes <= kBytesWithoutOptIn;
    }
  }
  return false;
}

}  // namespace fftune_impl::plan
