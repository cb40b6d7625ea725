// The sides of a `diff` that are measurements: databases, dumps, and the winners in tuned headers.
#pragma once

#include "backends/selector.hpp"

namespace fftune::tool {

/// Null if the folder has none.
std::unique_ptr<Store> open_tuned_headers(const std::filesystem::path& folder);

/// A side that has only the results of one kernel needs no name for it. Where a side lacks the options' version of the
/// kernel, as the older one will, its latest counts.
std::unique_ptr<Selector> measured_side(std::unique_ptr<Store> store, RankOptions options,
                                        const CatalogOptions& catalog);

}  // namespace fftune::tool
