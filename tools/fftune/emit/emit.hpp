// Writes what the ranking chose into a folder that users compile against.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/quantities.hpp"
#include "rank/rank.hpp"
#include "store/catalog.hpp"

namespace fftune::tool {

struct EmitOptions {
  std::filesystem::path out;
  RankOptions ranking;  ///< `gpus` is filled in from the catalog
  bool strict = false;  ///< write nothing if a problem has no entry that fits the cap
  bool check = false;   ///< write nothing, and only compare
  std::optional<std::filesystem::path> cufftdx;
  bool reorder = false;
  std::vector<RequestedSize> sizes;  ///< the records to reorder; all if empty
};

struct EmitResult {
  size_t problems = 0;
  /// Relative to the folder.
  std::vector<std::filesystem::path> files;
  /// Written or removed; with `check`, those that would be.
  std::vector<std::filesystem::path> changed;
  std::vector<std::string> notes;
};

/// Throws if `emit` could not write there. For use before a long sweep.
void check_output_folder(const std::filesystem::path& out);

/// Native records; with cuFFTDx or a user's kernel, headers of tuned descriptions. Warns on stderr.
EmitResult emit(const Catalog& catalog, const EmitOptions& options);

}  // namespace fftune::tool
