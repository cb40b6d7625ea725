// Compares the parameters of a user's kernel with the arguments that its JSON file lists. A launch with the wrong ones
// would not fail: it would read garbage.
#pragma once

struct __half;         // NOLINT(bugprone-reserved-identifier)
struct __nv_bfloat16;  // NOLINT(bugprone-reserved-identifier)

namespace workloads {

/// Stands for any pointer.
struct Buffer {};

/// Stands for any number of this size and kind.
template <unsigned Bytes, bool Integral>
struct Scalar {};

struct Bfloat16 {};

template <class... Kinds>
struct Signature {};

template <class T>
struct KindOf {
  using type = T;
};

template <class T>
struct KindOf<T*> {
  using type = Buffer;
};

// clang-format off
template <> struct KindOf<bool> { using type = Scalar<1, true>; };
template <> struct KindOf<char> { using type = Scalar<1, true>; };
template <> struct KindOf<signed char> { using type = Scalar<1, true>; };
template <> struct KindOf<unsigned char> { using type = Scalar<1, true>; };
template <> struct KindOf<short> { using type = Scalar<2, true>; };
template <> struct KindOf<unsigned short> { using type = Scalar<2, true>; };
template <> struct KindOf<int> { using type = Scalar<4, true>; };
template <> struct KindOf<unsigned> { using type = Scalar<4, true>; };
template <> struct KindOf<long> { using type = Scalar<8, true>; };
template <> struct KindOf<unsigned long> { using type = Scalar<8, true>; };
template <> struct KindOf<long long> { using type = Scalar<8, true>; };
template <> struct KindOf<unsigned long long> { using type = Scalar<8, true>; };
template <> struct KindOf<__half> { using type = Scalar<2, false>; };
template <> struct KindOf<__nv_bfloat16> { using type = Bfloat16; };
template <> struct KindOf<float> { using type = Scalar<4, false>; };
template <> struct KindOf<double> { using type = Scalar<8, false>; };
// clang-format on

template <class Kernel, class Expected>
constexpr bool has_signature = false;

template <class... Parameters>
constexpr bool has_signature<void (*)(Parameters...), Signature<typename KindOf<Parameters>::type...>> = true;

}  // namespace workloads
