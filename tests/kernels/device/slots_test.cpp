// load, store and for_each_bin, against the slots that the manual gives.
#include <gtest/gtest.h>

#include <numeric>

#include "../support/emulator.hpp"
#include "emulated_transform.hpp"

namespace fftune::test {
namespace {

struct Pair {
  float x;
  float y;
};

/// How often the block's first row gives each index to `visit`, which is called with the thread's values.
template <class FFT, class Visit>
std::vector<unsigned> visits(unsigned length, Visit visit) {
  std::vector<unsigned> counts(length);
  constexpr dim3 kBlock = FFT::block_dim;
  const auto fault = run_block({{kBlock.x, kBlock.y, kBlock.z}, 0, {}, FFT::blocks_per_fft}, [&](void* /*shared*/) {
    typename FFT::value_type values[FFT::storage_size] = {};
    visit(values, [&](unsigned index) { counts.at(index) += FFT::working_group::batchid() == 0 ? 1 : 0; });
  });
  EXPECT_EQ(fault, std::nullopt);
  return counts;
}

template <class FFT>
void expect_each_element_once(unsigned bins) {
  const auto load = [](auto* values, auto count) {
    FFT::load(values, [&](auto at) { return count(at), typename FFT::input_type{}; });
  };
  const auto store = [](auto* values, auto count) { FFT::store(values, [&](auto at, auto) { count(at[0]); }); };
  const auto each_bin = [](auto* values, auto count) { FFT::for_each_bin(values, [&](auto at, auto&) { count(at); }); };
  EXPECT_EQ(visits<FFT>(FFT::input_length, load), std::vector(FFT::input_length, 1U));
  EXPECT_EQ(visits<FFT>(FFT::output_length, store), std::vector(FFT::output_length, 1U));
  EXPECT_EQ(visits<FFT>(bins, each_bin), std::vector(bins, 1U));
}

using Hopper = SM<900>;
using Forward = Direction<fft_direction::forward>;
using Folded = RealFFTOptions<complex_layout::natural, real_mode::folded>;

TEST(Slots, EveryElementIsVisitedOnceAndIdleThreadsVisitNone) {
  expect_each_element_once<decltype(Size<100>() + Forward() + ElementsPerThread<7>() + FFTsPerBlock<2>() +
                                    BlockDim<32, 3>() + Hopper() + Block())>(100);
  expect_each_element_once<decltype(Size<64>() + Type<fft_type::r2c>() + Hopper() + Block())>(33);
  expect_each_element_once<decltype(Size<64>() + Type<fft_type::c2r>() + Folded() + Hopper() + Block())>(33);
  expect_each_element_once<decltype(Size<101>() + Convolution() + InputLength<40>() + OutputLength<7>() + Hopper() +
                                    Block())>(101);
  expect_each_element_once<decltype(Size<32768>() + Type<fft_type::r2c>() + Folded() + Hopper() + Cluster())>(16385);
}

TEST(Slots, PointersMoveRealsAndAnyTypeOfPair) {
  using Real = decltype(Size<60>() + Type<fft_type::r2c>() + ElementsPerThread<6>() + Hopper() + Block());
  std::vector<float> reals(Real::input_length);
  std::iota(reals.begin(), reals.end(), 0.F);
  std::vector<Pair> bins(Real::output_length);
  const auto fault = run_block({{Real::stride}, Real::shared_memory_size}, [&](void* scratch) {
    Real::value_type values[Real::storage_size];
    Real::load(values, reals.data());
    for (unsigned i = 0; i < Real::input_ept; ++i)
      gpu::assume(reinterpret_cast<float*>(values)[i] == reals[Real::input_index(i)]);
    Real().execute(values, scratch);
    Real::for_each_bin(values, [](auto at, auto& value) { value = {norm(value), static_cast<float>(at)}; });
    Real::store(values, bins.data());
  });
  EXPECT_EQ(fault, std::nullopt);
  EXPECT_NEAR(bins[0].x, 1770 * 1770, 2);
  EXPECT_NEAR(bins[30].x, 30 * 30, 0.1);
  EXPECT_EQ(bins[30].y, 30);
}

TEST(Slots, EveryThreadOfABlockHasAWholeThreadFft) {
  using Alone = decltype(Size<5>() + Forward() + Thread());
  unsigned stored = 0;
  const auto fault = run_block({{3, 2}, 0}, [&](void* /*shared*/) {
    Pair values[Alone::storage_size];
    Alone::load(values, [](unsigned at) { return Pair{static_cast<float>(at), 0}; });
    Alone::store(values, [&](unsigned at, Pair value) { stored += value.x == static_cast<float>(at) ? 1 : 0; });
  });
  EXPECT_EQ(fault, std::nullopt);
  EXPECT_EQ(stored, 6 * 5U);
}

}  // namespace
}  // namespace fftune::test
