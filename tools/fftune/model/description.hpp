// Configs, written out.
#pragma once

#include <fftune/plan/support.hpp>
#include <string>

#include "model/candidate.hpp"
#include "model/names.hpp"

namespace fftune::tool {

/// As `explain` takes it: "8192,fp32,r2c,sm=700,ept=32".
std::string describe(const plan::Config& config);

/// "32x16x16, parts in 2 rounds, padded, squared twiddles".
std::string describe(const plan::Plan& plan);

/// The same for a candidate. Empty for cuFFTDx, whose ids say nothing of the plan.
std::string plan_in_words(Backend backend, const Problem& problem, const Candidate& candidate);

/// "decltype(Size<8192>() + ...)", with no namespace prefixes.
std::string cpp_description(const plan::Config& config, plan::Execution execution = plan::Execution::block);

/// The config that selects this candidate and no other. cuFFTDx may need a macro besides.
plan::Config pinned(const Problem& problem, const Candidate& candidate, Backend backend);

}  // namespace fftune::tool
