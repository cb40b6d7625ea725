// What a config selects, why, and what the alternatives cost.
#pragma once

#include <filesystem>
#include <optional>

#include "report/explanation.hpp"
#include "store/catalog.hpp"

namespace fftune::tool {

struct ExplainOptions {
  RankOptions ranking;
  /// Native records that `emit` wrote, to read instead of ranking the catalog.
  std::optional<std::filesystem::path> records;
  std::optional<std::filesystem::path> cufftdx;
};

/// The problems for which the user's kernel has a working candidate, in the short spelling.
std::vector<std::string> kernel_configs(const Catalog& catalog, const RankOptions& options);

/// An unsupported config is an answer too, not an error.
Explanation explain(const ParsedConfig& parsed, const Catalog& catalog, const ExplainOptions& options);

}  // namespace fftune::tool
