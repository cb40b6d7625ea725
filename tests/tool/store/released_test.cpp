// The files in released/ were written by the first release of each format. Add one for a new format, and change none.
#include "support/sandbox.hpp"

namespace fftune::tool::test {
namespace {

const fs::path kReleased = SOURCE_FOLDER "/tests/tool/store/released";

class Released : public Sandbox {
 protected:
  void SetUp() override {
    for (const char* name : {"database-2.db", "dump-1.jsonl"}) copy_file(kReleased / name, path(name));
  }
};

TEST_F(Released, TheDatabaseAndTheDumpOpenWholeAndAgree) {
  EXPECT_THAT(fftune_alone("merge database-2.db --db all.db").out, HasSubstr("296 results, 296 new"));
  EXPECT_THAT(fftune_alone("merge dump-1.jsonl --db all.db").out, HasSubstr("296 results, 0 new"));
}

TEST_F(Released, TheDatabaseIsReadAndWrittenInPlace) {
  EXPECT_EQ(fftune_alone("explain 3,sm=900 --db database-2.db --json").json()["selected"]["basis"], "measured");
  EXPECT_THAT(fftune_alone("merge dump-1.jsonl --db database-2.db").out, HasSubstr("296 results, 0 new"));
}

}  // namespace
}  // namespace fftune::tool::test
