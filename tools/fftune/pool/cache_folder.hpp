// Where compiled programs are kept, and how much of them.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

#include "system/error.hpp"

namespace fftune::tool {

/// $XDG_CACHE_HOME/fftune, else ~/.cache/fftune.
std::filesystem::path default_cache_folder();

/// $FFTUNE_CACHE_LIMIT, else 4 GiB. Throws bad input.
std::uint64_t default_cache_limit();

/// Spares what was just compiled, and is about to be loaded.
constexpr std::chrono::seconds kGraceOfCachedFiles{60};

/// Removes the files that were used longest ago until the rest fit the limit, but none that was used within `grace`.
/// Other processes may use or trim the folder meanwhile.
void trim_cache(const std::filesystem::path& folder, std::uint64_t limit, std::chrono::seconds grace);

/// Moves a file to the end of the order of removal.
void mark_used(const std::filesystem::path& file);

/// For a file that was removed while it was needed, and cannot simply be compiled again.
Error lost_from_cache();

}  // namespace fftune::tool
