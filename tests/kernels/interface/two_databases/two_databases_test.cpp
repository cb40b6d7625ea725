#include <gtest/gtest.h>

unsigned recorded_threads();
unsigned planned_threads();
unsigned twin_threads();
const void* recorded_kernel();
const void* planned_kernel();

namespace {

TEST(TranslationUnits, EachKeepTheSelectionOfTheirOwnDatabase) {
  EXPECT_EQ(recorded_threads(), 32U);
  EXPECT_NE(planned_threads(), 32U);
  EXPECT_EQ(twin_threads(), planned_threads());
  EXPECT_NE(recorded_kernel(), planned_kernel());
}

}  // namespace
