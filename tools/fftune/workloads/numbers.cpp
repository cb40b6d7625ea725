#include "workloads/numbers.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstring>
#include <random>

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

}  // namespace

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
