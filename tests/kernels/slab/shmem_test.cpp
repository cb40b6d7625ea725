// Runs under oshrun, on any number of ranks that divides the extent.

#include <gmock/gmock.h>

#include "emulated_rank.hpp"
#include "transports/shmem_exchange.hpp"

namespace slab::test {
namespace {

/// OpenSHMEM starts once in a process, so this is one test.
TEST(OpenShmem, NamesAHeapThatIsTooSmallAndCarriesEachStep) {
  ShmemExchange exchange;
  EXPECT_THAT([&] { exchange.open(std::size_t{1} << 36); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("the symmetric heap is too small")));

  EmulatedRank rank(exchange.rank(), exchange.ranks());
  exchange.open(rank.message_points() * sizeof(float2));
  std::vector<float2> messages(exchange.ranks() * rank.message_points());
  std::vector<float2*> outboxes;
  for (unsigned peer = 0; peer < exchange.ranks(); ++peer) outboxes.push_back(&messages[peer * rank.message_points()]);
  for (const fft_direction direction : kSteps) {
    rank.scatter(direction, outboxes);
    EXPECT_LT(rank.turn_and_finish(direction, static_cast<const float2*>(exchange.all_to_all(messages.data()))), 1e-6);
  }
}

}  // namespace
}  // namespace slab::test
