// Built with kernels/compat as the only include path of the library, so it sees the shipped records.
#include <gtest/gtest.h>

#include <cufftdx.hpp>

namespace {

using namespace cufftdx;

template <unsigned Points>
using FFT = decltype(Size<Points>() + Precision<float>() + Direction<fft_direction::forward>() + SM<900>() + Block());

TEST(CompatHeader, KeepsTunedSizesWithinCufftdxsSmallerEntry) {
  EXPECT_LE(FFT<4096>::shared_memory_size, 16384U);
  EXPECT_LE(FFT<4096>::elements_per_thread, 32U);
  EXPECT_LE(FFT<8192>::shared_memory_size, 32768U);
  EXPECT_GT(FFT<64>::shared_memory_size, 0U);
  EXPECT_EQ(FFT<16>::shared_memory_size, 0U);
}

TEST(CompatHeader, LiftsItsLimitsWhenAsked) {
  using Roomy = decltype(FFT<4096>() + MaxSharedMemory<49152>() + ElementsPerThread<64>());
  EXPECT_GT(Roomy::shared_memory_size, 16384U);
  EXPECT_EQ(Roomy::elements_per_thread, 64U);
}

TEST(CompatHeader, KeepsItsLimitsThroughReplace) {
  using Inverse = replace_t<FFT<4096>, Direction<fft_direction::inverse>>;
  EXPECT_EQ(direction_of_v<Inverse>, fft_direction::inverse);
  EXPECT_EQ(Inverse::implementation_id, FFT<4096>::implementation_id);
}

}  // namespace
