// A 2D transform of 32 × 128 points in one block: along the rows, through shared memory, and along the columns.
#include <algorithm>
#include <fftune/fft.hpp>

#include "example.hpp"

using namespace fftune;

constexpr unsigned kHeight = 32;
constexpr unsigned kWidth = 128;
constexpr unsigned kThreads = 256;

// With ThreadLinearization two shapes share one flat block. The columns' neighbouring threads take neighbouring
// columns.
using Base = decltype(Direction<fft_direction::forward>() + ElementsPerThread<16>() +
                      experimental::ThreadLinearization() + SM<EXAMPLE_SM>() + Block());
using Rows = decltype(Base() + Size<kWidth>() + FFTsPerBlock<kHeight>());
using Columns = decltype(Base() + Size<kHeight>() + FFTsPerBlock<kWidth>() +
                         experimental::ThreadLayout<experimental::thread_layout::transposed>());
using Value = Rows::value_type;
static_assert(Rows::max_threads_per_block == kThreads && Columns::max_threads_per_block == kThreads);

/// The gap keeps the rows that one warp writes in different banks.
constexpr unsigned kPitch = kWidth + Rows::stride;
constexpr unsigned kSharedBytes =
    std::max({Rows::shared_memory_size, Columns::shared_memory_size, kHeight* kPitch* unsigned{sizeof(Value)}});

__global__ void __launch_bounds__(kThreads) transform(Value* planes) {
  extern __shared__ __align__(16) unsigned char scratch[];
  auto* const tile = reinterpret_cast<Value*>(scratch);
  Value* const plane = planes + size_t{blockIdx.x} * kHeight * kWidth;
  const unsigned row = Rows::working_group::batchid();
  const unsigned column = Columns::working_group::batchid();

  Value values[Rows::storage_size];
  Rows::load(values, plane + row * kWidth);
  Rows().execute(values, scratch);
  __syncthreads();
  Rows::store(values, tile + row * kPitch);
  __syncthreads();
  Columns::load(values, [&](auto at) { return tile[at * kPitch + column]; });
  Columns().execute(values, scratch);
  Columns::store(values, [&](auto at, Value value) { plane[at * kWidth + column] = value; });
}

/// Each plane of `height` rows, with its rows and columns swapped.
example::Signal transposed(const example::Signal& planes, size_t height, size_t width) {
  example::Signal result(planes.size());
  for (size_t i = 0; i < planes.size(); ++i) {
    const size_t within = i % (height * width);
    result[i - within + within % width * height + within / width] = planes[i];
  }
  return result;
}

int main() {
  example::require_gpu();
  constexpr unsigned kPlanes = 5;
  const example::Signal signal = example::random_signal(kPlanes * kHeight * kWidth);
  const example::DeviceArray data(signal);
  example::check(cudaFuncSetAttribute(transform, cudaFuncAttributeMaxDynamicSharedMemorySize, kSharedBytes));
  transform<<<kPlanes, kThreads, kSharedBytes>>>(data.as<Value>());

  const example::Signal columns = transposed(example::dft(signal, kWidth, kWidth), kHeight, kWidth);
  return example::verdict(data.read(), transposed(example::dft(columns, kHeight, kHeight), kWidth, kHeight));
}
