// Has the compiler evaluate a user's expressions. The values come back in the mangled name of a kernel that never runs.
#pragma once

namespace workloads {

template <long long... Values>
struct Constants {};

template <class List>
__global__ void report_constants() {}

template <class T>
constexpr auto whole_number(T value) -> decltype(static_cast<long long>(value % 2)) {
  return static_cast<long long>(value);
}

template <class... Rest>
constexpr unsigned largest(unsigned first, Rest... rest) {
  ((first = rest > first ? rest : first), ...);
  return first;
}

struct Extent {
  long long x;
  long long y;
  long long z;
};

template <class T>
constexpr auto whole_number_or_dim3(T value) -> decltype(Extent{whole_number(value), 1, 1}) {
  return {whole_number(value), 1, 1};
}

template <class T>
constexpr auto whole_number_or_dim3(T value) -> decltype(Extent{value.x, value.y, value.z}) {
  return {value.x, value.y, value.z};
}

}  // namespace workloads
