// What a call does with its arguments, and with the device that it finds.
#include <gmock/gmock.h>

#include "check.hpp"
#include "descriptions.hpp"
#include "emulated_runtime.hpp"

namespace fftune::test {
namespace {

using testing::Each;
using testing::Field;
using Launch = EmulatedRuntime::Launch;

using FFT = GridOf<Size<16, 24>, Convolution, Chained<1>>;
using Value = FFT::value_type;
constexpr unsigned kBatch = 3;
constexpr std::size_t kTempBytes = FFT::temp_storage_size(kBatch);

class GridCall : public testing::Test {
 protected:
  GridCall() { runtime() = {}; }

  ~GridCall() override { runtime() = {}; }
};

class GridArguments : public GridCall {
 protected:
  static void expect_refused(cudaError_t error) {
    EXPECT_EQ(error, cudaErrorInvalidValue);
    EXPECT_TRUE(runtime().launches.empty());
    EXPECT_EQ(runtime().memsets, 0U);
  }

  const GridTrial trial = trial_of<FFT>(kBatch, Way::dense);
  Value* const input = static_cast<Value*>(trial.input().data);
  Value* const filter = static_cast<Value*>(trial.filter().data);
  Value* const output = static_cast<Value*>(trial.output().data);
  char* const temp = static_cast<char*>(trial.temp().data());
};

TEST_F(GridArguments, TooLittleStorageIsRefused) {
  expect_refused(FFT::convolve(input, filter, output, kBatch, {temp, kTempBytes - 1}));
}

TEST_F(GridArguments, ABarePointerHasTheRestOfItsAllocation) {
  expect_refused(FFT::convolve(input, filter, output, kBatch, temp + 1));
  ASSERT_EQ(FFT::convolve(input, filter, output, kBatch, temp), cudaSuccess);
  trial.expect_right_output();
}

TEST_F(GridArguments, EachNullPointerIsRefused) {
  Value* const none = nullptr;
  expect_refused(FFT::convolve(none, filter, output, kBatch, temp));
  expect_refused(FFT::convolve(input, none, output, kBatch, temp));
  expect_refused(FFT::convolve(input, filter, strided(none, 384, 24, 1), kBatch, temp));
  expect_refused(FFT::convolve(input, filter, output, kBatch, nullptr));
  expect_refused(FFT::convolve(input, filter, output, kBatch, {nullptr, kTempBytes}));
}

TEST_F(GridArguments, AMisalignedArrayIsRefused) {
  expect_refused(FFT::convolve(reinterpret_cast<Value*>(&input->y), filter, output, 1, temp));
}

TEST_F(GridArguments, AnOutputOverWhatIsStillUnreadIsRefused) {
  expect_refused(FFT::convolve(input, filter, input + 1, 2, temp));
  expect_refused(FFT::convolve(input, output, output, 1, temp));
}

TEST_F(GridArguments, StorageWithinAnArrayIsRefused) {
  expect_refused(FFT::convolve(input, filter, output, 1, {input, kTempBytes}));
  expect_refused(FFT::convolve(input, filter, output, 1, {output, kTempBytes}));
}

TEST_F(GridArguments, ABatchPastTheLimitIsRefused) {
  expect_refused(FFT::convolve(input, filter, output, static_cast<std::size_t>(-1), {temp, ~std::size_t{0} - 1}));
}

TEST_F(GridArguments, AnEmptyBatchNeedsNothingAndLaunchesNothing) {
  Value* const none = nullptr;
  static_assert(FFT::temp_storage_size(0) == 0);
  EXPECT_EQ(FFT::convolve(none, none, none, 0, nullptr), cudaSuccess);
  EXPECT_TRUE(runtime().launches.empty());
}

TEST_F(GridArguments, AllLaunchesAreOnTheStream) {
  auto* const stream = reinterpret_cast<cudaStream_t>(temp);
  ASSERT_EQ(FFT::convolve(input, filter, output, kBatch, temp, stream), cudaSuccess);
  EXPECT_THAT(runtime().launches,
              testing::AllOf(testing::Not(testing::IsEmpty()), Each(Field(&Launch::stream, stream))));
}

TEST_F(GridCall, OneRealTransformMayOverwriteItsInput) {
  using Real = GridOf<Size<12, 20>, R2c, Chained<1>>;
  const GridTrial trial = trial_of<Real>(1, Way::dense);
  cudaMemcpy(trial.output().data, trial.input().data, 240 * sizeof(float), cudaMemcpyDeviceToDevice);
  void* const both = trial.output().data;
  ASSERT_EQ(Real::transform(static_cast<float*>(both), static_cast<Value*>(both), 1, trial.temp()), cudaSuccess);
  trial.expect_right_output();
}

TEST_F(GridCall, CallablesMayHaveComplexTypesOfTheirOwn) {
  using Plain = GridOf<Size<12>, Forward>;
  const GridTrial trial = trial_of<Plain>(1, Way::dense);
  const auto* const input = static_cast<std::complex<float>*>(trial.input().data);
  auto* const output = static_cast<float2*>(trial.output().data);
  ASSERT_EQ(Plain::transform([=](std::size_t /*transform*/, auto at) { return std::complex<double>(input[at]); },
                             [=](std::size_t /*transform*/, auto at, float2 bin) { output[at] = bin; }, 1, nullptr),
            cudaSuccess);
  trial.expect_right_output();
}

TEST_F(GridCall, AStoreMayTakeAnotherPrecision) {
  using Double = GridOf<Size<12>, Forward, Precision<double>>;
  const auto pulse = [](std::size_t /*transform*/, std::size_t at) { return at == 0 ? 0.1 : 0.0; };
  std::vector<std::complex<float>> bins;
  const auto with_parts = [&](std::size_t /*transform*/, auto /*at*/, float2 bin) { bins.emplace_back(bin.x, bin.y); };
  const auto standard = [&](std::size_t /*transform*/, auto /*at*/, std::complex<float> bin) { bins.push_back(bin); };
  ASSERT_EQ(Double::transform(pulse, with_parts, 1, nullptr), cudaSuccess);
  ASSERT_EQ(Double::transform(pulse, standard, 1, nullptr), cudaSuccess);
  EXPECT_EQ(bins, std::vector(24, std::complex(0.1F)));
}

/// Only the last piece of the batch is run, and only its transforms have memory.
TEST_F(GridCall, ReachesTransformsPast32BitsOfElements) {
  using Choice = SelectedGrid<GridOf<Size<16, 32>, Forward, Chained<1>>>;
  constexpr unsigned kPieces = 17;
  constexpr unsigned long long kSkippedElements = kPieces * (1ULL << 28);
  constexpr unsigned long long kWhole = kSkippedElements / 512 + kBatch;
  const GridTrial trial(Choice::schedule(), kBatch, Way::dense, grid_types::kLauncher<Choice>.temp_bytes(kWhole));
  Value* load = static_cast<Value*>(trial.input().data) - kSkippedElements;
  Value* store = static_cast<Value*>(trial.output().data) - kSkippedElements;
  fftune_impl::grid::Unused unused;
  const grid_types::Kernels<Choice, Value*, decltype(unused), Value*> kernels;
  runtime().skipped_launches = kPieces;
  ASSERT_EQ(kernels.admit(nullptr), cudaSuccess);
  ASSERT_EQ(kernels.launch(load, unused, store, {kWhole, trial.temp().data(), store}, nullptr), cudaSuccess);
  trial.expect_right_output();
}

TEST_F(GridCall, OnlyAPassAfterAnotherStartsEarly) {
  const auto early_starts = [] {
    runtime().launches.clear();
    check_grid<GridOf<Size<67, 12>, Forward>>(1);
    std::vector<bool> starts;
    for (const Launch& launch : runtime().launches) starts.push_back(launch.starts_early);
    return starts;
  };
  EXPECT_EQ(early_starts(), (std::vector{false, false, true})) << "the first launch makes a table";
  runtime().capture = cudaStreamCaptureStatusActive;
  EXPECT_THAT(early_starts(), Each(false));
  runtime().capture = cudaStreamCaptureStatusNone;
  runtime().ptx_version = 80;
  EXPECT_THAT(early_starts(), Each(false)) << "this code has no wait";
}

constexpr plan::grid::Choices kInCluster{2, true};
using InCluster = GridOf<Size<32, 48>, Forward, Implementation<plan::grid::encode(kInCluster)>>;

TEST_F(GridCall, RunsItsCluster) {
  check_grid<InCluster>(3);
  ASSERT_EQ(runtime().launches.size(), 1U);
  EXPECT_GT(runtime().launches[0].cluster_blocks, 1U);
}

TEST_F(GridCall, DoesWithoutAClusterThatTheDeviceCannotHold) {
  for (const cudaError_t refusal :
       {cudaSuccess, cudaErrorInvalidClusterSize, cudaErrorInvalidValue, cudaErrorNotSupported}) {
    runtime().largest_cluster = refusal == cudaSuccess ? 1 : 0;
    runtime().refusal = refusal;
    check_grid<InCluster>(3);
    EXPECT_THAT(runtime().launches, Each(Field(&Launch::cluster_blocks, 1U)));
    EXPECT_EQ(cudaPeekAtLastError(), cudaSuccess);
  }
}

TEST_F(GridCall, DoesWithoutAClusterInCodeForAnOlderGpu) {
  runtime().ptx_version = 80;
  check_grid<InCluster>(3);
  EXPECT_THAT(runtime().launches, Each(Field(&Launch::cluster_blocks, 1U)));
}

}  // namespace
}  // namespace fftune::test
