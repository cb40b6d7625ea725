// Has the compiler describe the parameters of a user's kernel, so that a call can be checked against them.
#pragma once

#include "constants.cuh"
#include "signature.cuh"

namespace workloads {

/// As the tool's NumberType counts them. Negative for any other type, and for char, which may stand for raw bytes.
template <class T>
constexpr long long number_type = -1;

// clang-format off
template <> constexpr long long number_type<__half> = 0;
template <> constexpr long long number_type<__nv_bfloat16> = 1;
template <> constexpr long long number_type<float> = 2;
template <> constexpr long long number_type<double> = 3;
template <> constexpr long long number_type<signed char> = 4;
template <> constexpr long long number_type<short> = 5;
template <> constexpr long long number_type<int> = 6;
template <> constexpr long long number_type<long> = 7;
template <> constexpr long long number_type<long long> = 7;
template <> constexpr long long number_type<bool> = 8;
template <> constexpr long long number_type<unsigned char> = 8;
template <> constexpr long long number_type<unsigned short> = 9;
template <> constexpr long long number_type<unsigned> = 10;
template <> constexpr long long number_type<unsigned long> = 11;
template <> constexpr long long number_type<unsigned long long> = 11;

// clang-format on

/// What a pointer's array is made of.
template <class T, class = void>
struct Element {
  static constexpr long long type = number_type<T>;
  static constexpr bool is_vector = false;
};

/// Such as float2, or a complex value of __half2.
template <class T>
struct Element<T, decltype(void(sizeof(T::y)))> {
  static constexpr long long type = Element<decltype(T::y)>::type;
  static constexpr bool is_vector = true;
};

/// 1 for void, and for a type that is only declared.
template <class T, class = void>
constexpr long long alignment = 1;
template <class T>
constexpr long long alignment<T, decltype(void(sizeof(T)))> = alignof(T);

enum ParameterKind { pointer_to_numbers, pointer_to_vectors, value };

/// Three constants: the kind, the number type, and a pointer's alignment or a value's bit for each of the `Workspaces`
/// that it is.
template <class T, class... Workspaces>
struct Described {
  static constexpr long long workspace_bits() {
    long long bits = 0;
    int place = 0;
    ((bits |= static_cast<long long>(has_signature<void (*)(T), Signature<Workspaces>>) << place++), ...);
    return bits;
  }

  using type = Constants<value, number_type<T>, workspace_bits()>;
};

template <class T, class... Workspaces>
struct Described<T*, Workspaces...> {
  using type =
      Constants<Element<T>::is_vector ? pointer_to_vectors : pointer_to_numbers, Element<T>::type, alignment<T>>;
};

template <class T, class... Workspaces>
struct Described<const T*, Workspaces...> : Described<T*> {};

template <class... Workspaces>
struct Described<char, Workspaces...> : Described<signed char> {};

/// One flat list, since a mangled name abbreviates a type that it has had before.
template <long long... First, long long... Second>
Constants<First..., Second...> operator+(Constants<First...>, Constants<Second...>);

template <class Kernel, class... Workspaces>
struct ParametersOf;

/// For `report_constants`.
template <class... Types, class... Workspaces>
struct ParametersOf<void (*)(Types...), Workspaces...> {
  using type = decltype((Constants<>() + ... + typename Described<Types, Workspaces...>::type()));
};

}  // namespace workloads
