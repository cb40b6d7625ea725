#include "backends/native/backend.hpp"

#include <fmt/format.h>

#include "backends/native/record_files.hpp"
#include "backends/native/selection.hpp"
#include "model/description.hpp"

namespace fftune::tool::native {
namespace {

class RecordSelector final : public RankedSelector {
 public:
  explicit RecordSelector(RecordSet set) : RankedSelector(kOwnBackend, set.records), set_(std::move(set)) {}

  std::vector<unsigned> named_ffts_per_block(const Problem& problem) const override {
    std::set<unsigned> listed;
    for (const Ranked& entry : set_.candidates.contains(problem) ? set_.candidates.at(problem) : std::vector<Ranked>())
      listed.insert(entry.candidate.ffts_per_block);
    std::vector<unsigned> named;
    if (listed.size() > 1)
      std::ranges::set_intersection(listed, searched_ffts_per_block(problem), std::back_inserter(named));
    return named;
  }

  std::optional<double> memory_price() const override {
    return set_.prices_memory ? std::optional(kShippedMemoryPrice) : std::nullopt;
  }

  std::optional<Ranked> selection(const plan::Config& config) const override {
    if (!set_.records.contains(config.problem)) return std::nullopt;

    const Selected selected = select(config, set_);
    if (selected.selection.refusal) return std::nullopt;
    Ranked ranked = selected.entry != nullptr ? *selected.entry : Ranked{.problem = config.problem};
    if (selected.entry != nullptr && selected.record != config.problem) ranked = inherited(ranked);
    ranked.candidate = {native_implementation(config.problem, selected.selection.plan),
                        config.ffts_per_block.value_or(selected.selection.suggested_ffts_per_block)};
    return ranked;
  }

 private:
  RecordSet set_;
};

class NativeBackend final : public Backend {
 public:
  NativeBackend()
      : Backend({.name = "native",
                 .title = "native",
                 .cpp_namespace = "fftune",
                 .has_lasting_ids = true,
                 .flags = {"--compat"}}) {}

  std::optional<std::string> find_flaw(const Problem& problem, const Implementation& implementation) const override {
    if (plan::refuse_problem(problem)) return fmt::format("{} is not a supported problem", describe(problem));
    const auto plan = plan::decode(problem, implementation.id);
    if (!plan) {
      return fmt::format("implementation_id: {} is not the id of an implementation of {}", implementation.id,
                         describe(problem));
    }
    const Implementation actual = native_implementation(problem, *plan);
    for (const auto& [column, member] : {std::pair("elements_per_thread", &Implementation::elements_per_thread),
                                         std::pair("threads_per_fft", &Implementation::threads_per_fft),
                                         std::pair("shared_bytes_per_fft", &Implementation::shared_bytes_per_fft)}) {
      if (implementation.*member == actual.*member) continue;
      return fmt::format("{} is {}, and implementation {} has {}", column, implementation.*member, actual.id,
                         actual.*member);
    }
    return {};
  }

  std::optional<unsigned> free_bytes_per_fft(const Problem& problem) const override { return free_bytes(problem); }

  double estimated_score(const Problem& problem, const Candidate& candidate,
                         const Resources& resources) const override {
    const plan::Plan plan = *plan::decode(problem, candidate.implementation.id);
    if (problem.cluster) return plan::split_cost(problem, plan) * (resources.spill_bytes > 0 ? 2 : 1);
    plan::Work work = plan::plan_work(problem, plan);
    work.other_bytes += 2.0 * resources.spill_bytes * plan.threads;
    return plan::estimated_cycles(problem, plan, candidate.ffts_per_block, work, resources.registers).score();
  }

  std::string plan_in_words(const Problem& problem, const Implementation& implementation) const override {
    return describe(*plan::decode(problem, implementation.id));
  }

  std::unique_ptr<Library> open(const InstallFolder&) const override { return open_library(); }

  void explain(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options) const override {
    native::explain(explanation, catalog, options);
  }

  Draft emit(const Catalog& catalog, const EmitOptions& options, const Listener& listener) const override {
    return options.ranking.kernel ? Backend::emit(catalog, options, listener)
                                  : draft_records(catalog, options, listener);
  }

  std::unique_ptr<Selector> make_records(const Catalog& catalog, const RankOptions& options) const override {
    if (options.kernel) return Backend::make_records(catalog, options);
    return std::make_unique<RecordSelector>(make_all_records(catalog, options));
  }

  std::unique_ptr<Selector> read_records(const std::filesystem::path& folder) const override {
    return holds_native_records(folder) ? std::make_unique<RecordSelector>(read_native_records(folder)) : nullptr;
  }
};

}  // namespace

const Backend& backend() {
  static const NativeBackend one;
  return one;
}

}  // namespace fftune::tool::native
