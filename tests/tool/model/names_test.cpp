#include "model/names.hpp"
#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

TEST(StoredNumber, OfATypeIsAsReleasedWhateverItsEnumerator) {
  EXPECT_EQ(stored_number(fft_type::r2c), 1U);
  EXPECT_EQ(stored_number(fft_type::c2r), 2U);
  EXPECT_EQ(name(fft_type::r2c), "r2c");
  EXPECT_EQ(parse<fft_type>("c2r"), fft_type::c2r);
}

TEST(StoredNumber, OrdersProblems) {
  EXPECT_TRUE((Problem{.size = 64, .type = fft_type::r2c} < Problem{.size = 64, .type = fft_type::c2r}));
}

}  // namespace
}  // namespace fftune::tool::test
