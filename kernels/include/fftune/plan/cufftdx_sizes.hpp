// Which sizes cuFFTDx 1.8 transforms directly. It pads the others to a power of two, for Bluestein's algorithm.
#pragma once

#include "problem.hpp"

namespace fftune_impl::plan {

/// The product of the distinct prime factors.
FFTUNE_CONSTEXPR unsigned radical(unsigned n) {
  unsigned product = 1;
  while (n > 1) {
    const unsigned prime = smallest_prime_factor(n);
    product *= prime;
    while (n % prime == 0) n /= prime;
  }
  return product;
}

/// Whether the size is a square or higher power of a base up to 31.
FFTUNE_CONSTEXPR bool is_small_base_power(unsigned size) {
  for (unsigned base = 2; base <= kLargestSmoothPrime; ++base) {
    unsigned rest = size;
    while (rest > base && rest % base == 0) rest /= base;
    if (rest == base && size > base) return true;
  }
  return false;
}

/// Besides powers, cuFFTDx has those of these sizes whose radical one thread can hold.
FFTUNE_CONSTEXPR bool is_small_multiple_of_4(unsigned size) {
  return size <= 504 && size % 4 == 0;
}

/// Where this holds, cuFFTDx's elements per thread times its stride is the size.
FFTUNE_CONSTEXPR bool is_direct_in_cufftdx(const Problem& problem) {
  const unsigned size = executed_size(problem);
  if (size <= largest_thread_size(problem.precision)) return true;
  if (is_small_multiple_of_4(size)) return radical(size) <= 64;
  // No block has the threads for these two.
  return is_small_base_power(size) && size != 11 * 11 * 11 * 11 && size != 13 * 13 * 13 * 13;
}

}  // namespace fftune_impl::plan
