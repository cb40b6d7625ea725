#include <gtest/gtest.h>

#include "baselines/xt_fft.hpp"
#include "reference.hpp"

namespace slab {
namespace {

TEST(CufftXt, A1dTransformTakesItsOwnOutputOnlyAfterTheReshuffle) {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) GTEST_SKIP() << "no GPU";
  const Extent extent{1, 1, 1 << 16};
  Reference reference(extent);
  std::vector<float2> values(extent.points());
  copy(values.data(), reference.data(), values.size());
  XtFft fft(extent, {0, 1 % devices});
  fft.upload(values.data());

  const Owned<float2> result = device_array<float2>(values.size());
  for (const fft_direction direction : {fft_direction::forward, fft_direction::inverse, fft_direction::forward}) {
    fft.transform(direction);
    reference.transform(direction);
    fft.download(values.data());
    copy(result.get(), values.data(), values.size());
    EXPECT_LT(reference.error(result.get(), reference.view()), 3e-6);
  }
  EXPECT_EQ(fft.execute(fft_direction::forward), CUFFT_INVALID_TYPE);
}

}  // namespace
}  // namespace slab
