// The GPU's arithmetic on the CPU, rounded as it is there.
#include <cmath>
#include <initializer_list>

#include <fftune/device/part.hpp>

#include "emulator.hpp"
#include "half.hpp"

namespace fftune_impl::gpu {
namespace {

using fftune::test::from_half;

constexpr unsigned kOnes = 0x3C003C00;

unsigned long long half_fmas = 0;

}  // namespace

float fma(float a, float b, float c) {
  return std::fma(a, b, c);
}

double fma(double a, double b, double c) {
  return std::fma(a, b, c);
}

unsigned half_fma(unsigned a, unsigned b, unsigned c) {
  ++half_fmas;
  unsigned result = 0;
  for (const unsigned shift : {0U, 16U}) {
    const double exact = from_half(a >> shift) * from_half(b >> shift) + from_half(c >> shift);
    result |= device::half_bits(exact) << shift;
  }
  return result;
}

unsigned half_add(unsigned a, unsigned b) {
  return half_fma(a, kOnes, b);
}

unsigned half_multiply(unsigned a, unsigned b) {
  return half_fma(a, b, 0);
}

unsigned half_negate(unsigned a) {
  return a ^ 0x80008000;
}

}  // namespace fftune_impl::gpu

unsigned long long fftune::test::half_operations() {
  return fftune_impl::gpu::half_fmas;
}
