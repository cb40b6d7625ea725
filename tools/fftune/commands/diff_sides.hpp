// The sides of a `diff` that are measurements: databases, dumps, and the winners in tuned headers.
#pragma once

#include "commands/diff.hpp"

namespace fftune::tool {

/// Null if the folder has none.
std::unique_ptr<Store> open_tuned_headers(const std::filesystem::path& folder);

/// A side that has only the results of one kernel needs no name for it. Where the older side lacks the options' version
/// of the kernel, its latest counts. The newer one must have it.
std::unique_ptr<Selector> measured_side(std::unique_ptr<Store> store, Side side, RankOptions options,
                                        const CatalogOptions& catalog);

}  // namespace fftune::tool
