// A small kernel of a user's, for tests to vary.
#pragma once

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
    "version": 1, "source": "power.cu", "kernel": "app::power", "defines": {"N": 16},
    "problem": {"size": 16}, "batch": 1200,
    "arguments": [{"buffer": "float", "count_per_fft": 32},
                  {"name": "spectrum", "buffer": "float", "count_per_fft": 16, "output": true},
                  {"scalar": "float", "value": 0.5}]})");
}

}  // namespace fftune::tool
