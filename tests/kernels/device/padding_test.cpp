// InputLength must save work, and not only give the right result.
#include <gtest/gtest.h>

#include "../support/emulator.hpp"
#include "../support/indexed_cases.hpp"
#include "emulated_transform.hpp"

namespace fftune::test {
namespace {

/// The emulator counts the arithmetic of half precision.
template <class FFT>
unsigned long long operations() {
  const unsigned long long before = half_operations();
  const auto fault = run_block({{FFT::stride}, FFT::shared_memory_size}, [](void* scratch) {
    typename FFT::value_type values[FFT::storage_size] = {};
    FFT().execute(values, scratch);
  });
  EXPECT_EQ(fault, std::nullopt);
  return half_operations() - before;
}

template <unsigned Points, class... More>
using Half = decltype(((Size<Points>() + Forward() + Precision<__half>() + SM<900>() + Block()) + ... + More()));

TEST(InputLength, OfHalfTheSizeSavesNearlyALevelOfAdditions) {
  using Whole = Half<256, ElementsPerThread<16>>;
  EXPECT_GE(operations<Whole>() - (operations<replace_t<Whole, InputLength<128>>>()), 2 * 256U * 7 / 8);
}

TEST(InputLength, SavesMoreTheShorterItIs) {
  using Whole = Half<729, ElementsPerThread<9>>;
  EXPECT_LT((operations<replace_t<Whole, InputLength<243>>>()), operations<Whole>());
  EXPECT_LT((operations<replace_t<Whole, InputLength<81>>>()), (operations<replace_t<Whole, InputLength<243>>>()));
}

}  // namespace
}  // namespace fftune::test
