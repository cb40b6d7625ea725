#include <cmath>
#include <cstdint>

#include "reference.hpp"

namespace slab {
namespace {

constexpr unsigned kBlocks = 1024;
constexpr unsigned kThreads = 256;

template <class Action>
__global__ void for_each_kernel(std::size_t count, Action action) {
  for (std::size_t i = blockIdx.x * kThreads + threadIdx.x; i < count; i += kBlocks * kThreads) action(i);
}

template <class Action>
void for_each_index(std::size_t count, Action action) {
  for_each_kernel<<<kBlocks, kThreads>>>(count, action);
  check(cudaGetLastError());
}

struct Fill {
  float2* box;
  View view;

  /// From −1 to 1, and with no pattern that a wrong stride would keep.
  static __device__ float noise(std::uint64_t seed) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    for (int round = 0; round < 3; ++round) seed = ((seed ^ seed >> 32) + 1) * kGoldenRatio;
    return static_cast<float>(seed >> 40) * 0x1p-23F - 1;
  }

  __device__ void operator()(std::size_t i) const {
    const std::size_t place = view.place(i);
    box[i] = {noise(2 * place), noise(2 * place + 1)};
  }
};

struct Scale {
  float2* values;
  float factor;

  __device__ void operator()(std::size_t i) const { values[i] = {values[i].x * factor, values[i].y * factor}; }
};

struct Squares {
  double difference;
  double expected;
};

/// Each thread adds to sums of its own.
struct Compare {
  const float2* box;
  View view;
  const float2* whole;
  Squares* sums;

  __device__ void operator()(std::size_t i) const {
    const auto square = [](double re, double im) { return re * re + im * im; };
    const float2 expected = whole[view.place(i)];
    Squares& sum = sums[i % (kBlocks * kThreads)];
    sum.difference += square(box[i].x - expected.x, box[i].y - expected.y);
    sum.expected += square(expected.x, expected.y);
  }
};

}  // namespace

void fill_with_input(float2* box, const View& view) {
  for_each_index(view.points, Fill{box, view});
}

Reference::Reference(Extent extent)
    : whole_(Decomposition(extent, 1).view(Layout::xyz, 0)),
      values_(device_array<float2>(extent.points())),
      plan_(cufft_handle()) {
  std::size_t work_bytes = 0;
  check(cufftMakePlan3d(*plan_, extent.x, extent.y, extent.z, CUFFT_C2C, &work_bytes));
  fill_with_input(values_.get(), whole_);
}

void Reference::transform(fft_direction direction, float scale) {
  check(cufftExecC2C(*plan_, values_.get(), values_.get(), cufft_sign(direction)));
  if (scale != 1) for_each_index(whole_.points, Scale{values_.get(), scale});
}

double Reference::error(const float2* box, const View& view) const {
  std::vector<Squares> sums(kBlocks * kThreads);
  const Owned<Squares> on_device = device_array<Squares>(sums.size());
  for_each_index(view.points, Compare{box, view, data(), on_device.get()});
  copy(sums.data(), on_device.get(), sums.size());
  Squares total{};
  for (const Squares& sum : sums) total = {total.difference + sum.difference, total.expected + sum.expected};
  return std::sqrt(total.difference / total.expected);
}

double Reference::milliseconds() {
  return median_milliseconds(
      kReportedRuns, [this] { fill_with_input(values_.get(), whole_); }, [this] { transform(fft_direction::forward); });
}

}  // namespace slab
