// A small kernel of a user's, for tests to vary.
#pragma once

#include <algorithm>

#include "model/json.hpp"

namespace fftune::tool {

constexpr const char* kPowerSource = R"(
namespace app {
__global__ void power(const float2* __restrict__ input, float* output, float gain) {
  extern __shared__ __align__(16) unsigned char scratch[];
  __shared__ volatile float gains[64];
  const size_t first = (size_t{blockIdx.x} * FFT::ffts_per_block + threadIdx.y) * N + threadIdx.x;
  gains[threadIdx.x] = gain;
  float2 values[FFT::storage_size];
  for (unsigned i = 0; i < FFT::elements_per_thread; ++i) {
    if (threadIdx.x + i * FFT::stride < N) values[i] = input[first + i * FFT::stride];
  }
  FFT().execute(values, scratch);
  for (unsigned i = 0; i < FFT::elements_per_thread; ++i) {
    const float power = values[i].x * values[i].x + values[i].y * values[i].y;
    if (threadIdx.x + i * FFT::stride < N) output[first + i * FFT::stride] = gains[threadIdx.x] * power;
  }
}
}
)";

inline Json power_kernel_json() {
  return parse_json(R"({
    "version": 2, "source": "power.cu", "kernel": "app::power", "defines": {"N": 16},
    "ffts": {"FFT": 16}, "grid": "1024 / FFT::ffts_per_block",
    "arguments": [{"buffer": "float", "count": 32768},
                  {"name": "spectrum", "buffer": "float", "count": 16384, "output": true},
                  {"scalar": "float", "value": 0.5}]})");
}

/// Two FFTs that share a block. Its template parameters have the names that the tuner gives them.
constexpr const char* kPairSource = R"(
namespace app {
template <class First, unsigned TILE>
constexpr unsigned kBytes = First::shared_memory_size + TILE * MARGIN;

template <class First, class Second, unsigned TILE>
__global__ void pair(const float2* input, float2* output, int length) {
  extern __shared__ __align__(16) unsigned char scratch[];
  float2 values[First::storage_size + Second::storage_size];
  for (float2& value : values) value = input[threadIdx.x % length];
  First().execute(values, scratch);
  Second().execute(values + First::storage_size, scratch);
  output[blockIdx.x] = {values[0].x, values[First::storage_size].y};
}
}
)";

inline Json pair_kernel_json() {
  return parse_json(R"({
    "version": 2, "source": "pair.cu", "kernel": "app::pair<First, Second, TILE>", "defines": {"MARGIN": 1024},
    "ffts": {"First": {"size": 16}, "Second": "8,fp32"}, "parameters": {"TILE": [1, 2, 4]}, "grid": "64 / TILE",
    "arguments": [{"buffer": "complex64", "count": 64}, {"buffer": "complex64", "count": 64, "output": true},
                  {"scalar": "int32", "value": 16}]})");
}

/// From 1: the first that has the words.
inline size_t line_with(const std::string& text, std::string_view words) {
  return 1 + std::ranges::count(text.substr(0, text.find(words)), '\n');
}

}  // namespace fftune::tool
