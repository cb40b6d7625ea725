#include <gmock/gmock.h>

#include "emulated_rank.hpp"

namespace slab::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Ranks : public testing::TestWithParam<unsigned> {};

/// As with NVSHMEM, an outbox is a window into the peer's inbox.
TEST_P(Ranks, ThatStoreIntoEachOtherAgreeWithFftwAfterEachStep) {
  const unsigned count = GetParam();
  std::vector<EmulatedRank> ranks;
  for (unsigned rank = 0; rank < count; ++rank) ranks.emplace_back(rank, count);
  const std::size_t message = ranks[0].message_points();
  std::vector inboxes(count, std::vector<float2>(count * message));
  for (const fft_direction direction : kSteps) {
    for (unsigned rank = 0; rank < count; ++rank) {
      std::vector<float2*> outboxes;
      for (std::vector<float2>& inbox : inboxes) outboxes.push_back(&inbox[rank * message]);
      ranks[rank].scatter(direction, outboxes);
    }
    for (unsigned rank = 0; rank < count; ++rank) {
      EXPECT_LT(ranks[rank].turn_and_finish(direction, inboxes[rank].data()), 1e-6) << "rank " << rank;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Slab, Ranks, testing::Values(1, 2, 4));

TEST(Decomposition, NamesTheAxisThatTheRanksDoNotDivide) {
  EXPECT_THAT(
      [] {
        Decomposition({8, 6, 12}, 3);
      },
      ThrowsMessage<std::invalid_argument>(HasSubstr("3 ranks do not divide the 8 points along x")));
  EXPECT_THAT(
      [] {
        Decomposition({8, 6, 12}, 8);
      },
      ThrowsMessage<std::invalid_argument>(HasSubstr("8 ranks do not divide the 12 points along z")));
}

TEST(Decomposition, IndexesPastFourBillionPoints) {
  const Extent extent{4096, 4096, 4096};
  const Decomposition decomposition(extent, 2);
  const std::size_t last = decomposition.slab_points() - 1;
  for (const Layout layout : {Layout::xyz, Layout::zyx}) {
    EXPECT_EQ(decomposition.view(layout, 1).place(last), extent.points() - 1);
  }
  const Pass turn = decomposition.passes(Layout::xyz).turn;
  EXPECT_EQ(turn.row_start(turn.planes - 1, turn.rows - 1) + turn.length - 1, last);
  EXPECT_EQ(turn.transposed_start(turn.planes) - 1, last);
}

TEST(Extent, IsOneLengthOrThree) {
  EXPECT_EQ(describe(parse_extent("256")), "256x256x256");
  EXPECT_EQ(describe(parse_extent("60X64x256")), "60x64x256");
  for (const char* text : {"", "0", "-8", "8x8", "8x8x8x8", "8x0x8", "1e3", "99999999999"}) {
    EXPECT_THROW(parse_extent(text), std::invalid_argument) << text;
  }
}

}  // namespace
}  // namespace slab::test
