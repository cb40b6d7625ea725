#include <gtest/gtest.h>

#include <cmath>

#include <fftune/device/part.hpp>
#include <fftune/plan/roots.hpp>

#include "support/half.hpp"

namespace fftune::test {
namespace {

TEST(Turn, IsRightToTheLastBitOfADouble) {
  for (const unsigned n : {3U, 8U, 61U, 1000U, 16382U, 65536U}) {
    for (unsigned k = 0; k < n; ++k) {
      const long double angle = 2 * std::acos(-1.0L) * k / n;
      ASSERT_LE(std::abs(plan::turn(k, n).cos - std::cos(angle)), 2e-16) << k << "/" << n;
      ASSERT_LE(std::abs(plan::turn(k, n).sin - std::sin(angle)), 2e-16) << k << "/" << n;
    }
  }
}

TEST(HalfBits, KeepsEveryHalfAndRoundsTiesToEven) {
  for (unsigned bits = 1; bits < 0x7BFF; ++bits) {
    ASSERT_EQ(device::half_bits(from_half(bits)), bits);
    ASSERT_EQ(device::half_bits(-from_half(bits)), bits | 0x8000);
    ASSERT_EQ(device::half_bits((from_half(bits) + from_half(bits + 1)) / 2), bits + bits % 2);
  }
  EXPECT_EQ(device::half_bits(1e6), 0x7C00U);
}

}  // namespace
}  // namespace fftune::test
