// A kernel's files in the cache. Their place follows from their content, so every process finds the same cubins.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace fftune::tool {

/// The bytes of each file, by its relative path.
using Sources = std::map<std::string, std::string>;

/// Writes those that are missing or damaged, and returns their folder. Throws bad input if a path leads out of it.
std::filesystem::path keep_sources(const Sources& sources);

}  // namespace fftune::tool
