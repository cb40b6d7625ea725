#include <algorithm>

#include "cufftdx/database.hpp"
#include "explain/backends.hpp"
#include "model/description.hpp"
#include "model/error.hpp"
#include "rank/record.hpp"

namespace fftune::tool {
namespace {

/// How the back end names the candidate: by its plan, or by the macro that it needs.
Choice kernel_choice(const Ranked& ranked, const std::optional<cufftdx::Lookup>& lookup) {
  const plan::Id id = ranked.candidate.implementation.id;
  if (!lookup) return {ranked, describe(*plan::decode(ranked.problem, id))};
  Choice choice{ranked};
  if (const auto macro = macro_for(lookup->entry_for(ranked.candidate).reach)) choice.macro = *macro;
  return choice;
}

}  // namespace

std::vector<std::string> kernel_configs(const Catalog& catalog, const RankOptions& options) {
  std::vector<std::string> configs;
  if (catalog.own() == nullptr) return configs;
  for (const auto& [problem, ranking] : rank_problems(*catalog.own(), options)) configs.push_back(describe(problem));
  return configs;
}

void explain_user_kernel(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options) {
  const plan::Config& config = explanation.config;
  RankOptions ranking = options.ranking;
  ranking.cap = tighter_cap(config, ranking);
  std::optional<cufftdx::Lookup> lookup;
  if (ranking.backend == Backend::cufftdx) {
    const cufftdx::Database database(cufftdx::find_install(options.cufftdx));
    ranking.revision = database.install().require_headers().version.revision();
    explanation.library = label(database.install());
    lookup = database.lookup(config.problem);
  }
  explanation.library += " in the kernel " + in_quotes(*ranking.kernel);

  std::vector<Choice> choices;
  for (const Ranked& ranked : rank_problem(catalog.read(family_of(config.problem)), config.problem, ranking)) {
    const unsigned ffts = ranked.candidate.ffts_per_block;
    if (!matches_fixed(config, ranked.candidate) || config.ffts_per_block.value_or(ffts) != ffts) continue;
    choices.push_back(kernel_choice(ranked, lookup));
  }
  if (choices.empty()) {
    explanation.reason =
        "the database has no working candidate of this config in that kernel; run fftune sweep --kernel";
    explanation.nearest = kernel_configs(catalog, ranking);
    return;
  }
  const Ranked& best = choices.front().ranked;
  const unsigned bytes = block_shared_bytes(best);
  if (config.cap && bytes > *config.cap) {
    explanation.reason =
        fmt::format("the kernel needs {} bytes of shared memory and the cap is {}", bytes, *config.cap);
    return;
  }
  explanation.selected = choices.front();
  explanation.alternatives.assign(choices.begin() + 1, choices.end());
  explanation.reason = fmt::format("ranked first of {} in that kernel", counted(choices.size(), "candidate"));
  if (bytes > best.candidate.shared_memory_size()) {
    explanation.notes.push_back(fmt::format("with the kernel's own shared memory the block takes {} bytes", bytes));
  }
  if (!best.fits_cap) {
    explanation.warnings.push_back(
        fmt::format("nothing fits the cap of {}: the smallest takes {} bytes", *ranking.cap, bytes));
  }
}

}  // namespace fftune::tool
