#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fftune::tool {

/// XXH3: the same on every machine and in every release.
std::uint64_t hash_of(std::string_view bytes);

/// 16 digits.
std::string hex(std::uint64_t hash);

}  // namespace fftune::tool
