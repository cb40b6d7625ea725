#include "store/catalog.hpp"

#include "backends/native/record.hpp"
#include "store/dump_folder.hpp"
#include "store/dump_line.hpp"
#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

class Overlay : public Sandbox {
 protected:
  void SetUp() override { write("shipped/test.jsonl", format_dump_line(sample_sweep().rows)); }

  void time_on(std::string_view gpu_name, unsigned ept) const {
    Samples samples{.run = sample_run(900, gpu_name)};
    samples.time(ept, 32 * kKiB, 900);
    samples.time(32, 32 * kKiB, 999);  // the default
    store(samples.rows);
  }

  Catalog open(const std::vector<std::string>& gpu_names = {}) const {
    return {std::make_unique<Store>(path("fftune.db"), Access::read), std::make_unique<DumpFolder>(path("shipped")),
            gpu_names};
  }

  std::vector<unsigned> epts(const std::vector<std::string>& gpu_names = {}) const {
    const native::RecordSet set = native::make_all_records(open(gpu_names), {.memory_price = 0});
    std::vector<unsigned> found;
    for (const native::Entry& entry : set.records.at(kProblem))
      found.push_back(entry.implementation().elements_per_thread);
    return found;
  }
};

TEST_F(Overlay, ARowInBothLayersCountsOnce) {
  store(sample_sweep().rows);
  EXPECT_EQ(open().read(size_group_of(kProblem)).size(), sample_sweep().rows.size());
}

TEST_F(Overlay, ANarrowSweepOnTheShippedModelTakesItsPlaceAmongTheShipped) {
  Samples samples;
  samples.time(8, 32 * kKiB, 999);
  store(samples.rows);
  EXPECT_THAT(epts(), ElementsAre(32, 32, 32, 16, 8));
}

TEST_F(Overlay, TheUsersModelComesFirstAndHidesNothing) {
  time_on("Mine", 8);
  EXPECT_THAT(epts(), ElementsAre(8, 32, 32, 32, 16));
}

TEST_F(Overlay, TwoModelsOfOneSmAreListedUntilOneIsPicked) {
  time_on("Card", 8);
  time_on("Card Pro", 64);
  EXPECT_THAT([&] { epts(); }, ThrowsError("'Card (100 SMs)', 'Card Pro (100 SMs)'; pick one with --gpu"));
  EXPECT_THAT(epts({"card"}), ElementsAre(8, 32, 32, 32, 16));
  EXPECT_THAT(epts({"pro"}), ElementsAre(64, 32, 32, 32, 16));
  EXPECT_THAT([&] { epts({"car"}); }, ThrowsError("picks two models"));
  EXPECT_THAT([&] { epts({"other"}); }, ThrowsError("matches no measured GPU"));
}

}  // namespace
}  // namespace fftune::tool::test
