// The real or imaginary part of a value: a float, a double, or a pair of halves that belong to two FFTs.
#pragma once

#include "../plan/problem.hpp"
#include "gpu.hpp"

namespace fftune_impl::device {

struct HalfPair {
  unsigned bits;
};

FFTUNE_DEVICE bool operator==(HalfPair a, HalfPair b) {
  return a.bits == b.bits;
}

FFTUNE_DEVICE HalfPair operator-(HalfPair a) {
  return {gpu::half_negate(a.bits)};
}

FFTUNE_DEVICE HalfPair operator+(HalfPair a, HalfPair b) {
  return {gpu::half_add(a.bits, b.bits)};
}

FFTUNE_DEVICE HalfPair operator-(HalfPair a, HalfPair b) {
  return a + -b;
}

FFTUNE_DEVICE HalfPair operator*(HalfPair a, HalfPair b) {
  return {gpu::half_multiply(a.bits, b.bits)};
}

/// a·b + c, rounded once.
FFTUNE_DEVICE HalfPair fused(HalfPair a, HalfPair b, HalfPair c) {
  return {gpu::half_fma(a.bits, b.bits, c.bits)};
}

FFTUNE_DEVICE float fused(float a, float b, float c) {
  return gpu::fma(a, b, c);
}

FFTUNE_DEVICE double fused(double a, double b, double c) {
  return gpu::fma(a, b, c);
}

/// What a register holds of a part.
template <class Part>
FFTUNE_DEVICE auto& word(Part& part) {
  if constexpr (__is_class(Part)) {
    return part.bits;
  } else {
    return part;
  }
}

/// The bits of the half nearest to x, ties to even.
FFTUNE_CONSTEXPR unsigned half_bits(double x) {
  constexpr unsigned kSign = 0x8000;
  constexpr unsigned kInfinity = 0x7C00;
  const unsigned sign = x < 0 ? kSign : 0;
  // Counted in the least subnormal, 2^−24, a half is up to 2047 times a power of two.
  double steps = (x < 0 ? -x : x) * 16777216;
  if (!(steps < 65520.0 * 16777216)) return sign | kInfinity;
  unsigned exponent = 0;
  for (unsigned shift = 16; shift > 0; shift /= 2) {
    if (steps < 1024.0 * (1U << shift)) continue;
    steps /= 1U << shift;
    exponent += shift;
  }
  auto whole = static_cast<unsigned>(steps);
  if (steps - whole > 0.5 || (steps - whole == 0.5 && whole % 2 == 1)) ++whole;
  return sign | ((exponent << 10) + whole);
}

template <class Part>
FFTUNE_CONSTEXPR Part to_part(double x) {
  return static_cast<Part>(x);
}

template <>
FFTUNE_CONSTEXPR HalfPair to_part<HalfPair>(double x) {
  return {half_bits(x) * 0x10001};
}

template <plan::Precision>
struct PartOf {
  using type = HalfPair;
};

template <>
struct PartOf<plan::Precision::fp32> {
  using type = float;
};

template <>
struct PartOf<plan::Precision::fp64> {
  using type = double;
};

}  // namespace fftune_impl::device
