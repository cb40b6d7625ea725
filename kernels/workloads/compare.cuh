// Compares an output of a user's kernel with the reference where both lie, on the GPU. On the host that would take far
// longer than timing the kernel.
#pragma once

namespace workloads {

struct Sums {
  double difference = 0;  ///< of the squares
  double norm = 0;        ///< likewise, of the reference
  double unequal = 0;     ///< numbers whose bits differ
};

template <class T>
__device__ unsigned long long bits_of(const T& number) {
  unsigned long long bits = 0;
  memcpy(&bits, &number, sizeof number);
  return bits;
}

/// Poison has every bit set. Where the reference left it, as in padding, the output must too.
template <class T>
__device__ void add_pair(Sums& sums, T actual, T expected) {
  constexpr unsigned long long kPoisonBits = ~0ULL >> (64 - 8 * sizeof(T));
  const bool is_equal = bits_of(actual) == bits_of(expected);
  if (is_equal && bits_of(expected) == kPoisonBits) return;
  const auto wanted = static_cast<double>(expected);
  const double difference = static_cast<double>(actual) - wanted;
  sums.difference += difference * difference;
  sums.norm += wanted * wanted;
  sums.unequal += is_equal ? 0 : 1;
}

#if defined(__CUDACC__)
template <class T>
__global__ void compare(const T* actual, const T* expected, unsigned long long count, Sums* total) {
  Sums sums;
  for (unsigned long long i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    add_pair(sums, actual[i], expected[i]);
  }
  atomicAdd(&total->difference, sums.difference);
  atomicAdd(&total->norm, sums.norm);
  atomicAdd(&total->unequal, sums.unequal);
}
#endif

}  // namespace workloads
