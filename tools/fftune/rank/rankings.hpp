// The ranking, applied to many problems.
#pragma once

#include <map>

#include "rank/rank.hpp"
#include "store/catalog.hpp"

namespace fftune::tool {

/// Lists of candidates, best first, by problem.
using Rankings = std::map<Problem, std::vector<Ranked>>;

/// `options`, with the GPU models that the catalog chose. A kernel with variants is taken in its latest version,
/// unless one is given.
RankOptions for_catalog(RankOptions options, const Catalog& catalog);

/// Of the options' kernel and back end, in any version, the latest first.
std::vector<Run> kernel_runs(const Source& source, const RankOptions& options);

/// What to say if the kernel has results, but none in the options' version.
std::optional<std::string> describe_other_version(const Source& source, const RankOptions& options);

/// An inverse or another layout is ranked apart. Problems with no working candidate are left out.
Rankings rank_problems(const Source& source, const RankOptions& options);

/// Of exactly this problem: not of its inverse, nor of another layout.
std::vector<Ranked> rank_problem(std::vector<Measurement> measurements, const Problem& problem,
                                 const RankOptions& options);

/// The problems that have a working candidate in the user's database, in the short spelling.
std::vector<std::string> ranked_configs(const Catalog& catalog, const RankOptions& options);

}  // namespace fftune::tool
