#include "explain/explain.hpp"

#include "explain/backends.hpp"
#include "explain/remembered_sm.hpp"
#include "model/description.hpp"
#include "model/error.hpp"
#include "model/refusal.hpp"
#include "rank/record.hpp"

namespace fftune::tool {
namespace {

constexpr unsigned kDefaultSm = 900;

std::pair<unsigned, std::string_view> default_sm(const Catalog& catalog) {
  if (const std::optional<unsigned> local = remembered_gpu_sm()) return {*local, "the local GPU's"};
  const std::set<unsigned> stored = catalog.own() != nullptr ? catalog.own()->sms() : std::set<unsigned>();
  if (stored.size() == 1) return {*stored.begin(), "the only one in the database"};
  return {kDefaultSm, "the default"};
}

void note_idle_slots(Explanation& explanation) {
  const Problem& problem = explanation.config.problem;
  const auto& [id, ept, threads, bytes] = explanation.selected->ranked.candidate.implementation;
  if (ept * threads <= problem.size) return;
  explanation.notes.push_back(
      fmt::format("EPT {} x {} threads is {}, more than the size: guard each index against input_length and "
                  "output_length when you load and store",
                  ept, threads, ept * threads));
}

/// Both back ends give one thread the whole transform, and consult no record.
void explain_thread(Explanation& explanation) {
  const Problem& problem = explanation.config.problem;
  if (const auto refusal = plan::refuse_problem(problem, plan::Execution::thread)) {
    explanation.reason = "with Thread, " + describe(*refusal, explanation.config);
    if (!plan::refuse_problem(problem)) explanation.nearest = {describe(problem) + ",block"};
    return;
  }
  const plan::Config& config = explanation.config;
  if (config.elements_per_thread || config.ffts_per_block || config.block_dim || config.id) {
    explanation.reason = "Thread takes no ElementsPerThread, FFTsPerBlock, BlockDim or Implementation";
    explanation.nearest = {describe(problem) + ",thread"};
    return;
  }
  const plan::Plan plan = plan::single_thread_plan(plan::executed_size(problem));
  const Candidate candidate{native_implementation(problem, plan), plan::implicit_batching(problem.precision)};
  explanation.selected = Choice{{.candidate = candidate, .problem = problem}, describe(plan)};
  explanation.reason = "a Thread FFT has one implementation";
}

}  // namespace

std::optional<unsigned> tighter_cap(const plan::Config& config, const RankOptions& options) {
  if (!config.cap) return options.cap;
  return std::min(*config.cap, options.cap.value_or(*config.cap));
}

bool matches_fixed(const plan::Config& config, const Candidate& candidate) {
  const auto& [id, ept, threads, bytes] = candidate.implementation;
  return config.id.value_or(id) == id && config.elements_per_thread.value_or(ept) == ept;
}

std::vector<Ranked> rank_problem(std::vector<Measurement> measurements, const Problem& problem,
                                 const RankOptions& options) {
  std::erase_if(measurements, [&](const Measurement& measurement) { return measurement.problem != problem; });
  return rank(measurements, options);
}

Explanation explain(const ParsedConfig& parsed, const Catalog& catalog, const ExplainOptions& options) {
  Explanation explanation{.config = parsed.config, .execution = parsed.execution, .backend = options.ranking.backend};
  if (parsed.sm) {
    explanation.config.problem.sm = *parsed.sm;
  } else {
    const auto [sm, origin] = default_sm(catalog);
    explanation.config.problem.sm = sm;
    explanation.sm_origin = fmt::format("SM {} is {}", sm, origin);
  }
  ExplainOptions chosen = options;
  chosen.ranking = with_chosen_gpus(options.ranking, catalog);
  if (parsed.execution == plan::Execution::thread) {
    if (explanation.backend == Backend::cufftdx) explanation.library = "cuFFTDx";
    explain_thread(explanation);
  } else if (options.ranking.kernel) {
    explain_user_kernel(explanation, catalog, chosen);
  } else if (options.ranking.backend == Backend::cufftdx) {
    explain_cufftdx(explanation, catalog, chosen);
  } else {
    explain_native(explanation, catalog, chosen);
  }
  if (explanation.selected) note_idle_slots(explanation);
  if (catalog.own() != nullptr && !options.records) {
    if (const auto warning = catalog.own()->disturbance(family_of(explanation.config.problem)))
      explanation.warnings.push_back(*warning);
  }
  return explanation;
}

}  // namespace fftune::tool
