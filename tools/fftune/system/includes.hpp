// Finds a source's headers without a compiler, as far as its #include lines name them literally.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace fftune::tool {

struct SourceFile {
  std::string spelling;  ///< as an #include line names it
  std::filesystem::path path;
  std::string text;
};

SourceFile read_source(std::string spelling, const std::filesystem::path& path);

/// The `files` and all that they include, directly or not, from beside them or from `folders`. Lines count whatever
/// condition they stand under. Headers found elsewhere belong to the compiler.
std::vector<SourceFile> read_with_includes(const std::vector<std::filesystem::path>& files,
                                           const std::vector<std::filesystem::path>& folders);

/// Whether a macro names what one of its lines includes.
bool has_computed_include(const SourceFile& source);

/// Of their content.
std::uint64_t hash_of_sources(const std::vector<SourceFile>& sources);

}  // namespace fftune::tool
