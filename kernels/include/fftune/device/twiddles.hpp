// A stage's twiddles: exp(−2πi·q·(k + m·Span) / (Span·L)) for each level of size L (plan/twiddle_rows.hpp), as far as
// its scheme loads them, in a table that the compiler fills.
#pragma once

#include "../plan/exchange.hpp"
#include "../plan/twiddle_rows.hpp"
#include "value.hpp"

namespace fftune_impl::device {

template <class Part, unsigned Span, unsigned Radix, plan::Twiddles Scheme>
struct alignas(plan::kWidestAccessBytes) TwiddleTable {
  static constexpr unsigned kRows = plan::twiddle_row_count(Scheme, Radix);
  /// This many rows are interleaved, so that one load fetches a twiddle of each.
  static constexpr unsigned kBundle = plan::kWidestAccessBytes / sizeof(Value<Part>);

  Value<Part> values[kRows * Span];

  static FFTUNE_CONSTEXPR unsigned bundle_rows(unsigned row) {
    return plan::lesser(+kBundle, kRows - row / kBundle * kBundle);
  }

  static FFTUNE_CONSTEXPR unsigned row_start(unsigned row) { return row / kBundle * kBundle * Span + row % kBundle; }

  static FFTUNE_CONSTEXPR TwiddleTable filled() {
    TwiddleTable table{};
    for (unsigned size = Radix; size > 1; size /= plan::smallest_prime_factor(size)) {
      const plan::TwiddleLevel level = plan::twiddle_level(Scheme, Radix, size);
      for (unsigned row = level.first_row; row < level.end_row(); ++row) {
        const unsigned m = (row - level.first_row) / level.powers;
        const unsigned q = 1 + (row - level.first_row) % level.powers * level.power_step;
        for (unsigned k = 0, at = row_start(row), step = bundle_rows(row); k < Span; ++k, at += step) {
          table.values[at] = to_value<Part>(plan::turn(q * (k + m * Span), Span * size));
        }
      }
    }
    return table;
  }
};

// Each translation unit keeps its own copy: an inline __device__ variable would need relocatable device code.
template <class Table>
FFTUNE_TABLE Table kTable = Table::filled();

template <class Part, unsigned Span, unsigned Radix, plan::Twiddles Scheme>
class StageTwiddles {
 public:
  static constexpr plan::Twiddles kScheme = Scheme;

  /// k is the butterfly's index modulo the span.
  FFTUNE_DEVICE explicit StageTwiddles(unsigned k) : k_(k) {}

  template <unsigned Row>
  FFTUNE_DEVICE Value<Part> load() const {
    constexpr unsigned kStart = Table::row_start(Row - Row % Table::kBundle);
    if constexpr (Table::bundle_rows(Row) == 1) {
      return gpu::load_read_only(kTable<Table>.values + kStart + k_);
    } else {
      return gpu::load_read_only(reinterpret_cast<const Bundle*>(kTable<Table>.values + kStart) + k_)
          .rows[Row % Table::kBundle];
    }
  }

 private:
  using Table = TwiddleTable<Part, Span, Radix, Scheme>;

  struct alignas(plan::kWidestAccessBytes) Bundle {
    Value<Part> rows[Table::kBundle];
  };

  unsigned k_;
};

}  // namespace fftune_impl::device
