// NVRTC does not report which headers it read, so they are found by following #include lines.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace fftune::tool {

/// Of the content of `files` and of all that they include, directly or not, from beside them or from `folders`. Lines
/// count whatever condition they stand under. Headers found elsewhere belong to the compiler.
std::uint64_t hash_with_includes(const std::vector<std::filesystem::path>& files,
                                 const std::vector<std::filesystem::path>& folders);

}  // namespace fftune::tool
