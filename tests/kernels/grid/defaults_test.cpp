// The schedules that descriptions get when they name none.
#include "check.hpp"
#include "descriptions.hpp"

namespace fftune::test {
namespace {

TEST(DefaultGrid, TransformsWhatABlockHoldsInOneKernel) {
  using FFT = GridOf<Size<1000>, Forward>;
  static_assert(SelectedGrid<FFT>::schedule().passes.size == 1 && FFT::temp_storage_size(1000) == 0);
  check_grid<FFT, Way::in_place>(7);
}

TEST(DefaultGrid, ChainsTheRowsAndColumnsOfAConvolution) {
  using FFT = GridOn<800, Size<192, 256>, Convolution>;
  static_assert(SelectedGrid<FFT>::schedule().has_ring());
  check_grid<FFT, Way::called>(2);
}

TEST(DefaultGrid, LaunchesPassesApartWhereTheCacheIsSmall) {
  using FFT = GridOn<750, Size<40960>, Inverse>;
  static_assert(SelectedGrid<FFT>::schedule().kernels.size == 2);
  check_grid<FFT>(2);
}

TEST(DefaultGrid, TransformsPrimes) {
  check_grid<GridOf<Size<1009>, R2c>>(3);
  check_grid<GridOn<750, Size<8209>, Forward>, Way::in_place>(2);
  check_grid<GridOf<Size<67, 71>, C2r, Precision<double>>, Way::strided>(3);
}

TEST(DefaultGrid, GivesALargePrimeTheLastDigit) {
  using FFT = GridOf<Size<40 * 353>, R2c>;
  static_assert(SelectedGrid<FFT>::schedule().factoring.digits.last().radix == 353);
  check_grid<FFT>(2);
}

TEST(DefaultGrid, TransformsOnePoint) {
  static_assert(GridOf<Size<1>, Forward>::temp_storage_size(300) == 0);
  check_grid<GridOf<Size<1>, Forward>>(300);
  check_grid<GridOf<Size<1>, R2c, Convolution>>(3);
  check_grid<GridOf<Size<3, 1>, Dct3>>(3);
  check_grid<GridOf<Size<1, 5, 1>, R2c>>(3);
}

template <class FFT>
constexpr bool kStagesRows = SelectedGrid<FFT>::schedule().tiles.last().is_staged;

TEST(DefaultGrid, StagesShortRows) {
  using Complex = GridOf<Size<7>, Forward, Precision<double>>;
  using Cut = GridOf<Size<23>, C2r, InputLength<9>, OutputLength<20>>;
  using Causal = GridOf<Size<13>, R2c, Convolution, InputLength<6>, OutputLength<6>>;
  using Cosine = GridOf<Size<11>, Dct2>;
  using Shared = GridOf<Size<50>, Convolution, InputLength<33>>;
  static_assert(kStagesRows<Shared> && SelectedGrid<Shared>::schedule().tiles[0].threads_per_line > 1);
  check_grid<Shared, Way::called>(131);
  using Narrow = GridOn<900, Size<37 * 9, 20>, R2c>;
  static_assert(kStagesRows<Complex> && kStagesRows<Cut> && kStagesRows<Causal> && kStagesRows<Cosine>);
  static_assert(kStagesRows<Narrow> && SelectedGrid<Narrow>::schedule().has_ring());
  check_grid<Complex, Way::in_place>(300);
  check_grid<Cut, Way::called>(131);
  check_grid<Causal, Way::strided>(131);
  check_grid<Cosine>(131);
  check_grid<Narrow>(2);
}

TEST(DefaultGrid, LeavesRowsUnstagedUnderASmallCap) {
  using FFT = GridOf<Size<7>, Forward, MaxSharedMemory<1024>>;
  static_assert(!kStagesRows<FFT> && FFT::shared_memory_size == 0);
  check_grid<FFT>(131);
}

TEST(DefaultGrid, ConvolvesRealsCausally) {
  check_grid<GridOf<Size<2048>, R2c, Convolution, InputLength<1024>, OutputLength<1024>>, Way::called>(5);
}

TEST(DefaultGrid, TransformsAndConvolvesALineOfRealsThatAClusterHolds) {
  using Transform = GridOn<900, Size<49152>, R2c>;
  static_assert(SelectedGrid<Transform>::schedule().has_cluster());
  check_grid<Transform>(1);
  check_grid<GridOn<900, Size<49152>, R2c, Convolution>>(1);
}

TEST(DefaultGrid, TakesLengthsInALineThatAClusterHolds) {
  check_grid<GridOn<900, Size<49152>, R2c, InputLength<20001>, OutputLength<9000>>, Way::called>(1);
  check_grid<GridOn<900, Size<49152>, C2r, InputLength<20001>, OutputLength<30000>>, Way::strided>(1);
  check_grid<GridOn<900, Size<24576>, Inverse, InputLength<10001>, OutputLength<9000>>>(1);
  check_grid<GridOn<900, Size<24576>, Convolution, InputLength<12288>, OutputLength<10001>>, Way::called>(1);
}

TEST(DefaultGrid, ComputesCosineTransforms) {
  check_grid<GridOf<Size<24, 35>, Dct2>>(3);
  check_grid<GridOf<Size<6, 7, 8>, Dct3, Precision<double>>, Way::in_place>(3);
}

TEST(DefaultGrid, TransformsColumns) {
  check_grid<GridOf<Size<96>, Forward, Columns>>(37);
}

TEST(DefaultGrid, TakesNoSharedMemoryUnderACapOfNone) {
  using FFT = GridOf<Size<64, 96>, Forward, MaxSharedMemory<0>>;
  static_assert(FFT::shared_memory_size == 0);
  check_grid<FFT>(3);
}

}  // namespace
}  // namespace fftune::test
