#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include "emulated_cuda.hpp"
// The emulation's macros must come first.
#include <workloads/stream.cuh>
#include <workloads/transpose.cuh>

namespace fftune::test {
namespace {

template <unsigned N, unsigned Elements, unsigned Rows, class... Others>
using Described = decltype(((Size<N>() + ElementsPerThread<Elements>() + FFTsPerBlock<Rows>() + SM<900>() + Block()) +
                            ... + Others()));
using Forward = Direction<fft_direction::forward>;

/// Five blocks make two whole planes and a narrower one.
template <class FFT>
void expect_the_planes_of_stream_transposed() {
  using Output = typename FFT::output_type;
  constexpr unsigned kBlocks = 5;
  constexpr unsigned kRows = kBlocks * FFT::ffts_per_block;
  constexpr unsigned kPlaneRows = 2 * FFT::ffts_per_block;
  std::vector<typename FFT::input_type> input(kRows * FFT::input_length);
  using Part = precision_of_t<FFT>;
  std::mt19937 random(1);
  std::generate_n(reinterpret_cast<Part*>(input.data()), input.size() * sizeof(input[0]) / sizeof(Part),
                  [&] { return std::uniform_real_distribution<Part>(-1, 1)(random); });
  std::vector<Output> straight(kRows * FFT::output_length);
  std::vector<Output> turned(straight.size());
  const typename FFT::workspace_type none{};
  run_grid<FFT>(kBlocks, workloads::stream<FFT>, input.data(), straight.data(), none);
  run_grid<FFT>(kBlocks, workloads::transpose<FFT, FFT::ffts_per_block + 1>, input.data(), turned.data(), none);

  for (unsigned row = 0; row < kRows; ++row) {
    const unsigned first = row - row % kPlaneRows;
    const unsigned width = std::min(kPlaneRows, kRows - first);
    for (unsigned k = 0; k < FFT::output_length; ++k) {
      const Output& actual = turned[first * FFT::output_length + k * width + row - first];
      ASSERT_EQ(std::memcmp(&actual, &straight[row * FFT::output_length + k], sizeof actual), 0) << row << ", " << k;
    }
  }
}

TEST(Transpose, PassesThroughTheScratchInRounds) {
  using FFT = Described<512, 8, 4, Forward, MaxSharedMemory<12288>>;
  static_assert(workloads::Tile<FFT>::kInScratch && workloads::Tile<FFT>::kRounds > 1);
  expect_the_planes_of_stream_transposed<FFT>();
}

TEST(Transpose, HasItsOwnMemoryWhereTheFftHasNone) {
  using FFT = Described<256, 16, 8, Forward, MaxSharedMemory<0>>;
  static_assert(!workloads::Tile<FFT>::kInScratch && workloads::Tile<FFT>::kRounds > 1);
  expect_the_planes_of_stream_transposed<FFT>();
}

TEST(Transpose, TakesRaggedSlotsAndAnOddNumberOfRows) {
  expect_the_planes_of_stream_transposed<Described<60, 7, 3, Forward, Precision<double>>>();
}

TEST(Transpose, TakesRealTransforms) {
  expect_the_planes_of_stream_transposed<Described<24, 4, 4, Type<fft_type::r2c>>>();
  expect_the_planes_of_stream_transposed<Described<24, 4, 4, Type<fft_type::c2r>>>();
}

TEST(Transpose, StoresDirectlyFromOneRowOrOneThread) {
  expect_the_planes_of_stream_transposed<Described<24, 4, 1, Forward>>();
  expect_the_planes_of_stream_transposed<Described<8, 8, 32, Forward>>();
}

}  // namespace
}  // namespace fftune::test
