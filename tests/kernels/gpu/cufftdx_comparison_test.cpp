// One source, built against cuFFTDx and against compat/cufftdx.hpp, gives the same lengths, layout and values.
#include <dlfcn.h>

#include "../support/random_plan.hpp"
#include "gpu_test.hpp"
#include "portable_transform.hpp"

namespace fftune::test {
namespace {

/// Each build is a library of its own, since both define the same names.
const PortableTransform* load(const char* library) {
  void* const handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw std::runtime_error(dlerror());
  return static_cast<const PortableTransform*>(dlsym(handle, kPortableTransforms));
}

const std::vector<Case>& cases() {
  static const std::vector<Case> kCases = cufftdx_cases(TEST_SM);
  return kCases;
}

Bytes run(const PortableTransform& transform, const Signals& signals) {
  const DeviceBytes input(signals.input());
  const DeviceBytes output(signals.poisoned_output());
  check(static_cast<cudaError_t>(transform.launch(input.data(), output.data(), kBlocks)));
  return output.read();
}

auto lengths(const PortableTransform& t) {
  return std::tuple(t.input_length, t.output_length, t.input_bytes, t.output_bytes);
}

auto layout(const PortableTransform& t) {
  return std::tuple(t.elements_per_thread, t.stride, t.input_ept, t.output_ept, t.storage_size);
}

/// In half precision no plan that a sweep could choose may be much less accurate than cuFFTDx either.
void expect_any_plan_within(const Case& open, double bound) {
  Dice dice(open.config.problem.size);
  Case pinned{{open.config.problem}, Form::registers};
  const auto plan = random_plan(dice, open.config.problem);
  if (!plan) return;
  pinned.config.id = plan::encode(*plan);
  if (plan::select(pinned.config).refusal) return;
  const double error = native_error(pinned);
  testing::Test::RecordProperty("pinned", description(pinned));
  record_figure("pinned_error", error);
  EXPECT_LE(error, bound) << description(pinned);
}

class BuiltAgainstBoth : public testing::TestWithParam<std::size_t> {};

TEST_P(BuiltAgainstBoth, AgreesWithCufftdx) {
  if (gpu_sm() != TEST_SM) GTEST_SKIP() << "no GPU of SM " << TEST_SM;
  const Case& test_case = cases()[GetParam()];
  const plan::Problem& problem = test_case.config.problem;
  SCOPED_TRACE(description(test_case));
  RecordProperty("description", description(test_case));
  const PortableTransform& ours = load("libtransforms_on_fftune.so")[GetParam()];
  const PortableTransform& theirs = load("libtransforms_on_cufftdx.so")[GetParam()];

  ASSERT_EQ(lengths(ours), lengths(theirs));
  // Otherwise each library is free to choose, and tells the kernel through the traits.
  if (test_case.form == Form::thread || (test_case.config.elements_per_thread && plan::is_power_of_two(problem.size))) {
    EXPECT_EQ(layout(ours), layout(theirs));
  }

  const Signals signals(problem, kBlocks * rows_per_block(test_case), cufft_dft);
  const Bytes our_output = run(ours, signals);
  const Bytes their_output = run(theirs, signals);
  record_figure("error", signals.error(our_output));
  record_figure("cufftdx_error", signals.error(their_output));
  EXPECT_LE(signals.error(our_output), error_bound(problem));
  EXPECT_LE(signals.distance(our_output, their_output), 4 * error_bound(problem));
  if (problem.precision != plan::Precision::fp16) return;
  EXPECT_LE(signals.error(our_output), 1.5 * signals.error(their_output));
  expect_any_plan_within(test_case, 1.5 * signals.error(their_output));
}

INSTANTIATE_TEST_SUITE_P(Descriptions, BuiltAgainstBoth, testing::Range<std::size_t>(0, cases().size()),
                         [](const auto& parameter) { return test_name(parameter.param, cases()[parameter.param]); });

}  // namespace
}  // namespace fftune::test
