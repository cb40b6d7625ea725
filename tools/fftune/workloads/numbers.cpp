#include "workloads/numbers.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstring>
#include <random>

#include "system/error.hpp"

namespace fftune::tool {
namespace {

/// Calls `action` with a value of the C++ type.
template <class Action>
void with_type(NumberType type, Action action) {
  switch (type) {
    case NumberType::fp16:
      return action(__half{});
    case NumberType::bf16:
      return action(__nv_bfloat16{});
    case NumberType::int8:
      return action(std::int8_t{});
    case NumberType::uint8:
      return action(std::uint8_t{});
    case NumberType::fp32:
      return action(float{});
    case NumberType::fp64:
      return action(double{});
    case NumberType::int16:
      return action(std::int16_t{});
    case NumberType::int32:
      return action(std::int32_t{});
    case NumberType::int64:
      return action(std::int64_t{});
    case NumberType::uint16:
      return action(std::uint16_t{});
    case NumberType::uint32:
      return action(std::uint32_t{});
    case NumberType::uint64:
      return action(std::uint64_t{});
  }
}

/// Holds every value of every type.
using Exact = long double;

template <class T>
Exact exact(T value) {
  static_assert(std::numeric_limits<Exact>::digits >= 64);
  return static_cast<std::conditional_t<std::is_arithmetic_v<T>, T, double>>(value);
}

template <class T>
std::optional<T> held_as(Exact value) {
  if constexpr (std::is_integral_v<T>) {
    const bool fits = value >= std::numeric_limits<T>::min() && value <= std::numeric_limits<T>::max();
    return fits && static_cast<T>(value) == value ? std::optional(static_cast<T>(value)) : std::nullopt;
  } else {
    const auto rounded = static_cast<T>(static_cast<double>(value));
    return std::isfinite(exact(rounded)) == std::isfinite(value) ? std::optional(rounded) : std::nullopt;
  }
}

}  // namespace

std::string converted(NumberType from, std::string_view bytes, NumberType to) {
  constexpr size_t kPiece = 1 << 12;
  const size_t count = bytes.size() / byte_size(from);
  std::string result(count * byte_size(to), '\0');
  std::vector<Exact> piece;
  for (size_t first = 0; first < count; first += kPiece) {
    piece.resize(std::min(kPiece, count - first));
    with_type(from, [&]<class T>(T value) {
      for (size_t i = 0; i < piece.size(); ++i) {
        std::memcpy(static_cast<void*>(&value), &bytes[(first + i) * sizeof value], sizeof value);
        piece[i] = exact(value);
      }
    });
    with_type(to, [&]<class T>(T) {
      for (size_t i = 0; i < piece.size(); ++i) {
        const std::optional<T> value = held_as<T>(piece[i]);
        if (!value) throw bad_input("it holds {}, which is not a value of {}", piece[i], name(to));
        std::memcpy(&result[(first + i) * sizeof(T)], &*value, sizeof(T));
      }
    });
  }
  return result;
}

std::string to_bytes(NumberType type, std::span<const double> numbers) {
  std::string bytes(numbers.size() * byte_size(type), '\0');
  with_type(type, [&]<class T>(T value) {
    for (size_t i = 0; i < numbers.size(); ++i) {
      value = static_cast<T>(numbers[i]);
      std::memcpy(&bytes[i * sizeof value], &value, sizeof value);
    }
  });
  return bytes;
}

Numbers to_numbers(NumberType type, std::string_view bytes) {
  Numbers numbers(bytes.size() / byte_size(type));
  with_type(type, [&]<class T>(T value) {
    for (size_t i = 0; i < numbers.size(); ++i) {
      std::memcpy(static_cast<void*>(&value), &bytes[i * sizeof value], sizeof value);
      numbers[i] = static_cast<double>(value);
    }
  });
  return numbers;
}

Numbers random_numbers(NumberType type, size_t count, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  const double whole_limit = type == NumberType::int8 ? 128 : 256;
  std::uniform_real_distribution<double> uniform(is_integral(type) ? 0 : -1, is_integral(type) ? whole_limit : 1);
  Numbers numbers(count);
  for (double& number : numbers) number = uniform(engine);
  return to_numbers(type, to_bytes(type, numbers));
}

std::optional<double> Deviation::relative_error() const {
  const double error = std::sqrt(difference_ / norm_);
  return std::isfinite(error) ? std::optional(error) : std::nullopt;
}

}  // namespace fftune::tool
