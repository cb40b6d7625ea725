// The value types that callers see.
#pragma once

#include "record.hpp"

namespace fftune_impl {

template <class T>
struct complex;

namespace detail {

template <class A, class B>
constexpr bool kSame = false;

template <class A>
constexpr bool kSame<A, A> = true;

template <bool Condition>
struct EnableIf {};

template <>
struct EnableIf<true> {
  using type = int;
};

template <class T, bool Half = kSame<T, __half2>>
struct alignas(2 * sizeof(T)) Parts {
  T x;
  T y;
};

/// __half2 copies itself, so without this a value would be loaded and stored in two accesses rather than one.
template <class T>
struct alignas(8) Parts<T, true> {
  T x;
  T y;

  Parts() = default;

  FFTUNE_HOST_DEVICE Parts(T re, T im) : x(re), y(im) {}

  FFTUNE_HOST_DEVICE Parts(const Parts& other) { *this = other; }

  FFTUNE_HOST_DEVICE Parts& operator=(const Parts& other) {
#if defined(__CUDA_ARCH__)
    *reinterpret_cast<uint2*>(this) = *reinterpret_cast<const uint2*>(&other);
#else
    x = other.x;
    y = other.y;
#endif
    return *this;
  }
};

template <class T>
FFTUNE_HOST_DEVICE const T& some();

template <class T>
FFTUNE_HOST_DEVICE int accept(T);

/// int, or no type at all.
template <class From, class To>
using IfConverts = decltype(accept<To>(some<From>()));

// The operators take these two in place of values. Each costs a conversion, so an operator that the caller has written
// for the same operands is the better match.

template <class T>
struct Factor {
  T value;

  /// By value, so that device code may pass the host's constants.
  template <class From, IfConverts<From, T> = 0>
  FFTUNE_HOST_DEVICE Factor(From from) : value(static_cast<T>(from)) {}
};

template <class T, class From, IfConverts<From, complex<T>> = 0>
FFTUNE_HOST_DEVICE complex<T> to_complex(const From& from, int /*preferred*/) {
  return from;
}

template <class T, class From, IfConverts<decltype(From::x), T> = 0, IfConverts<decltype(From::y), T> = 0>
FFTUNE_HOST_DEVICE complex<T> to_complex(const From& from, long /*otherwise*/) {
  return {static_cast<T>(from.x), static_cast<T>(from.y)};
}

/// A value, or anything else with parts x and y, such as a float2.
template <class T>
struct Operand {
  complex<T> value;

  FFTUNE_HOST_DEVICE Operand(T re, T im) : value(re, im) {}

  template <class From, class = decltype(detail::to_complex<T>(some<From>(), 0))>
  FFTUNE_HOST_DEVICE Operand(const From& from) : value(detail::to_complex<T>(from, 0)) {}
};

}  // namespace detail

using byte = unsigned char;

/// Laid out like float2 or double2. With T = __half2 it holds one value of each of two FFTs: re0, re1, im0, im1.
template <class T>
struct complex : detail::Parts<T> {
 private:
  using Factor = detail::Factor<T>;
  using Operand = detail::Operand<T>;

 public:
  using value_type = T;
  using detail::Parts<T>::x;
  using detail::Parts<T>::y;

  complex() = default;

  FFTUNE_CONSTEXPR complex(T re, T im) : detail::Parts<T>{re, im} {}

  /// Gives both FFTs of a __half2 the same value.
  template <class U, typename detail::EnableIf<detail::kSame<T, __half2> &&
                                               (detail::kSame<U, float> || detail::kSame<U, double>)>::type = 0>
  FFTUNE_HOST_DEVICE complex(U re, U im) : complex(T(re, re), T(im, im)) {}

  template <class U>
  FFTUNE_CONSTEXPR explicit complex(const complex<U>& other)
      : complex(static_cast<T>(other.x), static_cast<T>(other.y)) {}

  FFTUNE_CONSTEXPR T real() const { return x; }

  FFTUNE_CONSTEXPR T imag() const { return y; }

  FFTUNE_HOST_DEVICE void real(T re) { x = re; }

  FFTUNE_HOST_DEVICE void imag(T im) { y = im; }

  FFTUNE_HOST_DEVICE complex& operator=(T re) { return *this = {re, T{}}; }

  template <class U>
  FFTUNE_HOST_DEVICE complex& operator=(const complex<U>& other) {
    return *this = complex(other);
  }

  FFTUNE_HOST_DEVICE complex& operator+=(T re) { return *this = {x + re, y}; }

  FFTUNE_HOST_DEVICE complex& operator-=(T re) { return *this = {x - re, y}; }

  FFTUNE_HOST_DEVICE complex& operator*=(T factor) { return *this = {x * factor, y * factor}; }

  FFTUNE_HOST_DEVICE complex& operator/=(T divisor) { return *this = {x / divisor, y / divisor}; }

  FFTUNE_HOST_DEVICE complex& operator+=(Operand other) { return *this = {x + other.value.x, y + other.value.y}; }

  FFTUNE_HOST_DEVICE complex& operator-=(Operand other) { return *this = {x - other.value.x, y - other.value.y}; }

  FFTUNE_HOST_DEVICE complex& operator*=(Operand other) {
    const complex& w = other.value;
    return *this = {x * w.x - y * w.y, x * w.y + y * w.x};
  }

  FFTUNE_HOST_DEVICE complex& operator/=(Operand other) {
    const complex& w = other.value;
    return operator*=({w.x, -w.y}).operator/=(norm(w));
  }

  /// The square of the magnitude, as for std::complex.
  friend FFTUNE_HOST_DEVICE T norm(Operand a) { return a.value.x * a.value.x + a.value.y * a.value.y; }

  friend FFTUNE_HOST_DEVICE complex operator-(Operand a) { return {-a.value.x, -a.value.y}; }

  friend FFTUNE_HOST_DEVICE complex operator+(Operand a, Operand b) { return a.value.operator+=(b); }

  friend FFTUNE_HOST_DEVICE complex operator-(Operand a, Operand b) { return a.value.operator-=(b); }

  friend FFTUNE_HOST_DEVICE complex operator*(Operand a, Operand b) { return a.value.operator*=(b); }

  friend FFTUNE_HOST_DEVICE complex operator/(Operand a, Operand b) { return a.value.operator/=(b); }

  friend FFTUNE_HOST_DEVICE complex operator*(Operand a, Factor factor) { return a.value.operator*=(factor.value); }

  friend FFTUNE_HOST_DEVICE complex operator*(Factor factor, Operand a) { return a.value.operator*=(factor.value); }

  friend FFTUNE_HOST_DEVICE complex operator/(Operand a, Factor divisor) { return a.value.operator/=(divisor.value); }

  friend FFTUNE_HOST_DEVICE bool operator==(Operand a, Operand b) {
    return a.value.x == b.value.x && a.value.y == b.value.y;
  }

  friend FFTUNE_HOST_DEVICE bool operator!=(Operand a, Operand b) { return !(a.value == b.value); }
};

namespace detail {

template <plan::Precision>
struct PrecisionTypes {
  using precision = __half;
  using real = __half2;
};

template <>
struct PrecisionTypes<plan::Precision::fp32> {
  using precision = float;
  using real = float;
};

template <>
struct PrecisionTypes<plan::Precision::fp64> {
  using precision = double;
  using real = double;
};

template <class T>
constexpr plan::Precision kPrecisionOf =
    kSame<const T, const __half> || kSame<const T, const __half2> ? plan::Precision::fp16
    : kSame<const T, const double>                                ? plan::Precision::fp64
                                                                  : plan::Precision::fp32;

}  // namespace detail

template <class Precision>
struct make_complex_type {
  using type = complex<typename detail::PrecisionTypes<detail::kPrecisionOf<Precision>>::real>;
};

template <class Precision>
using make_complex_type_t = typename make_complex_type<Precision>::type;

}  // namespace fftune_impl
