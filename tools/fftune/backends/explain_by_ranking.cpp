// An answer from the measurements alone: for a user's kernel, or a back end with no records.

#include "backends/backend.hpp"
#include "backends/tuned_kernel.hpp"
#include "rank/rankings.hpp"
#include "system/error.hpp"

namespace fftune::tool {

void Backend::explain(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options) const {
  const plan::Config& config = explanation.config;
  const std::unique_ptr<Library> library = open(options.install);
  RankOptions ranking = library->narrowed(options.ranking);
  ranking.cap = tighter_cap(config, ranking);
  explanation.library = library->label() + (ranking.kernel ? " in the kernel " + in_quotes(*ranking.kernel) : "");
  const char* where = ranking.kernel ? " in that kernel" : "";

  std::vector<Choice> choices;
  for (const Ranked& ranked : rank_problem(catalog.read(size_group_of(config.problem)), config.problem, ranking)) {
    const unsigned ffts = ranked.candidate.ffts_per_block;
    if (!matches_fixed(config, ranked.candidate) || config.ffts_per_block.value_or(ffts) != ffts) continue;
    const Problem& problem = problem_of_candidate(ranked);
    const Inclusion inclusion = library->inclusion(problem, ranked.candidate).value_or(Inclusion{});
    choices.push_back({ranked, plan_in_words(problem, ranked.candidate.implementation), inclusion.macro, std::nullopt,
                       inclusion.operators});
  }
  if (choices.empty()) {
    explanation.reason = fmt::format("the database has no working candidate of this config{}; run fftune sweep{}",
                                     where, ranking.kernel ? " --kernel" : "");
    explanation.reason = describe_other_version(catalog, ranking).value_or(explanation.reason);
    explanation.nearest = ranked_configs(catalog, ranking);
    return;
  }
  const Ranked& best = choices.front().ranked;
  const unsigned bytes = block_bytes(best);
  if (config.cap && bytes > *config.cap) {
    explanation.reason =
        fmt::format("the kernel needs {} bytes of shared memory and the cap is {}", bytes, *config.cap);
    return;
  }
  explanation.selected = choices.front();
  explanation.alternatives.assign(choices.begin() + 1, choices.end());
  explanation.reason =
      fmt::format("ranked first of {}{}", counted(choices.size(), best.variant ? "variant" : "candidate"), where);
  if (best.variant) {
    explanation.declaration = trimmed(variant_declarations(*best.variant, *library));
  } else if (bytes > best.candidate.shared_memory_size()) {
    explanation.notes.push_back(fmt::format("with the kernel's own shared memory the block takes {} bytes", bytes));
  }
  if (!best.fits_cap) {
    explanation.warnings.push_back(
        fmt::format("nothing fits the cap of {}: the smallest takes {} bytes", *ranking.cap, bytes));
  }
}

}  // namespace fftune::tool
