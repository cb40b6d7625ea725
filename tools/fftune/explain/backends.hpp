// The three kinds of answer. Each takes an explanation that has its config, and fills in the rest.
#pragma once

#include "explain/explain.hpp"

namespace fftune::tool {

void explain_native(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options);
void explain_cufftdx(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options);
void explain_user_kernel(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options);

/// The lower of --smem-cap and the config's own.
std::optional<unsigned> tighter_cap(const plan::Config& config, const RankOptions& options);

/// Whether the candidate has the EPT and id that the config fixes.
bool matches_fixed(const plan::Config& config, const Candidate& candidate);

/// Of exactly this problem: not of its inverse, nor of another layout.
std::vector<Ranked> rank_problem(std::vector<Measurement> measurements, const Problem& problem,
                                 const RankOptions& options);

}  // namespace fftune::tool
