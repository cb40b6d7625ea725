#include "user_kernel/data.hpp"

#include <bit>
#include <cstring>

#include "support/sweep_sandbox.hpp"

// The comparison is device code that a host compiler can take as it is.
#ifndef __device__
#define __device__  // NOLINT(bugprone-reserved-identifier)
#endif
#include "../../../kernels/workloads/compare.cuh"

namespace fftune::tool {
namespace {

using Output = std::array<float, 3>;

const float kUnwritten = std::bit_cast<float>(~0U);
const Output kUntouched{kUnwritten, kUnwritten, kUnwritten};

OutputComparison compared(const Output& actual, const Output& expected) {
  workloads::Sums sums;
  for (size_t i = 0; i < actual.size(); ++i) workloads::add_pair(sums, actual[i], expected[i]);
  return {{sums.difference, sums.norm}, sums.unequal == 0};
}

void check(const Output& reference) {
  check_reference({.name = "out"}, compared(kUntouched, reference), compared(reference, reference));
}

TEST(UserOutputs, AreComparedWhereTheReferenceWrote) {
  EXPECT_DOUBLE_EQ(compared({3, 5, kUnwritten}, {3, 4, kUnwritten}).deviation.relative_error().value(), 0.2);
}

TEST(UserOutputs, MustBeWrittenExactlyWhereTheReferenceIs) {
  EXPECT_FALSE(compared({3, 4, 0}, {3, 4, kUnwritten}).deviation.relative_error());
  EXPECT_FALSE(compared(kUntouched, {3, 4, kUnwritten}).deviation.relative_error());
}

TEST(UserOutputs, AReferenceThatIsUntouchedZeroOrNotFiniteIsRefused) {
  EXPECT_NO_THROW(check({3, 4, kUnwritten}));
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"out", "untouched"}, [] { check(kUntouched); }));
  for (const float value : {0.0F, NAN, HUGE_VALF}) {
    EXPECT_TRUE(fails_with(ExitCode::bad_input, {"out", "not finite"}, [&] { check({0, value, kUnwritten}); }));
  }
}

TEST(UserOutputs, TheComparisonCompilesForEachKindOfNumber) {
  Workers workers(default_worker_options());
  for (const NumberType type : {NumberType::fp16, NumberType::bf16, NumberType::uint64})
    EXPECT_TRUE(std::holds_alternative<Binary>(workers.call(comparison_program(type, 900)))) << name(type);
}

TEST(UserInputs, RandomBuffersRepeatFromRunToRunAndDifferFromEachOther) {
  const BufferArgument input{.type = NumberType::fp16, .count = 100, .fill = Fill::random};
  EXPECT_EQ(initial_pattern(input, 0).size(), 200);
  EXPECT_EQ(initial_pattern(input, 0), initial_pattern(input, 0));
  EXPECT_NE(initial_pattern(input, 0), initial_pattern(input, 1));
}

TEST(UserInputs, ANegativeScalarKeepsItsSign) {
  const ScalarArgument scalar{.type = NumberType::int16, .integer = static_cast<std::uint64_t>(-7)};
  EXPECT_EQ(to_numbers(NumberType::int16, scalar_bytes(scalar)), Numbers{-7});
}

}  // namespace
}  // namespace fftune::tool
