
#include <fftune/plan/revision.hpp>
#include <fftune/plan/select.hpp>

#include "backends/native/backend.hpp"
#include "backends/native/selection.hpp"
#include "backends/native/space.hpp"
#include "backends/native/split_space.hpp"
#include "model/description.hpp"
#include "records/record_file.hpp"
#include "system/error.hpp"
#include "system/includes.hpp"
#include "system/locations.hpp"

namespace fftune::tool::native {
namespace {

/// Each listed value, or "not fixed" if there is none.
std::vector<plan::Optional<unsigned>> alternatives(const std::vector<unsigned>& listed) {
  if (listed.empty()) return {plan::Optional<unsigned>()};
  return {listed.begin(), listed.end()};
}

/// What the planner picks for each config in the scope, under the cap first. Throws if it refuses them all.
std::vector<plan::Plan> planner_choices(const Scope& scope) {
  std::vector<plan::Optional<unsigned>> caps(1);
  if (scope.cap) caps.insert(caps.begin(), *scope.cap);
  std::vector<plan::Plan> plans;
  std::string refusal;
  for (const plan::Optional<unsigned>& cap : caps) {
    for (const plan::Optional<unsigned>& elements : alternatives(scope.elements_per_thread)) {
      for (const plan::Optional<unsigned>& ffts_per_block : alternatives(scope.ffts_per_block)) {
        for (const plan::Optional<unsigned>& blocks : alternatives(scope.blocks_per_fft)) {
          plan::Config config{scope.problem, elements, ffts_per_block, cap};
          config.blocks_per_fft = blocks;
          const plan::Selection selection = plan::select(config);
          if (selection.refusal) {
            refusal = describe(*selection.refusal, config);
          } else {
            plans.push_back(selection.plan);
          }
        }
      }
    }
  }
  if (plans.empty()) throw answer_is_no("{}", refusal);
  return plans;
}

/// The descriptions whose selection a sweep of the scope could change.
std::vector<plan::Config> usual_configs(const Scope& scope, bool has_records) {
  const Problem& problem = scope.problem;
  std::vector<plan::Config> configs{{problem}};
  if (scope.effort == Effort::incumbents) return configs;
  std::vector<unsigned> numbers = scope.ffts_per_block;
  if (numbers.empty()) std::ranges::copy(searched_ffts_per_block(problem), std::back_inserter(numbers));
  for (const unsigned ffts : numbers) configs.push_back({problem, {}, ffts});
  for (const plan::Optional<unsigned> ffts : {plan::Optional<unsigned>(), plan::Optional<unsigned>(numbers.front())}) {
    if (is_portable(problem))
      configs.push_back({.problem = problem, .ffts_per_block = ffts, .defaults = plan::Defaults::cufftdx});
  }
  for (const unsigned ept : scope.elements_per_thread) configs.push_back({problem, ept});
  // A narrow sweep would otherwise take over the caps.
  const bool is_narrow = !scope.elements_per_thread.empty() || !scope.ffts_per_block.empty();
  const unsigned parts = plan::executed_size(problem) * plan::part_bytes(problem.precision);
  for (unsigned share = 1; has_records && is_narrow && share <= plan::kMaxRounds; share *= 2)
    configs.push_back({problem, {}, {}, parts / share});
  return configs;
}

/// The space of the plans that are not split.
std::unique_ptr<Space> stockham_space(Scope scope) {
  const Problem asked = std::exchange(scope.problem, plan::without_lengths(scope.problem));
  scope.problem.convolution = false;
  std::erase_if(scope.incumbents,
                [&](const Candidate& each) { return plan::decode(asked, each.implementation.id)->split; });
  return std::make_unique<PlanSpace>(scope, planner_choices(scope));
}

/// Timed programs see no database, so new records must not empty the cache.
std::uint64_t hash_without_records(const std::filesystem::path& include_folder) {
  std::vector<SourceFile> sources = read_with_includes({include_folder / "fftune/fft.hpp"}, {include_folder});
  std::erase_if(sources, [](const SourceFile& source) { return source.spelling.ends_with(".hpp.inc"); });
  return hash_of_sources(sources);
}

/// Of those that a compiler with these options reads.
std::uint64_t hash_of_records(std::vector<std::string> options) {
  options.push_back("-I" + (data_folder() / "generated").string());
  for (const std::string& option : options) {
    if (!option.starts_with("-I")) continue;
    const std::filesystem::path index = std::filesystem::path(option.substr(2)) / kIndexName;
    if (exists(index)) return hash_of_sources(read_with_includes({index}, {}));
  }
  return 0;
}

class OwnKernels final : public Library {
 public:
  OwnKernels() : Library(native::backend()) {}

  unsigned revision() const override { return plan::kKernelRevision; }

  void check(const Scope& scope) const override { planner_choices(scope); }

  std::unique_ptr<Space> space(const Scope& scope) const override {
    if (!scope.problem.cluster && !scope.problem.convolution) return stockham_space(scope);
    const std::vector<plan::Plan> planned = planner_choices(scope);
    return std::make_unique<SplitSpace>(scope, planned, scope.problem.cluster ? nullptr : stockham_space(scope));
  }

  bool lists_slowly() const override { return true; }

  Candidate selection(const Scope& scope, const Catalog& catalog, const RankOptions& ranking) const override {
    plan::Config config{scope.problem, alternatives(scope.elements_per_thread).front(),
                        alternatives(scope.ffts_per_block).front()};
    config.defaults = scope.defaults;
    config.blocks_per_fft = alternatives(scope.blocks_per_fft).front();
    if (scope.cap) config.cap = *scope.cap;
    const plan::Selection selection = select(config, records_for(scope.problem, catalog, ranking)).selection;
    if (selection.refusal) throw answer_is_no("{}: {}", describe(scope.problem), describe(*selection.refusal, config));
    return {native_implementation(scope.problem, selection.plan),
            config.ffts_per_block.value_or(selection.suggested_ffts_per_block)};
  }

  std::vector<Candidate> incumbents(const Scope& scope, std::span<const Measurement> measurements,
                                    const RankOptions& ranking) const override {
    std::set<unsigned> sms;
    for (const Measurement& row : measurements) {
      if (row.time_ns && row.run->backend == kOwnBackend && !row.run->kernel) sms.insert(row.problem.sm);
    }
    const RecordSet records = make_records(measurements, sms, ranking);
    CandidateList list;
    for (const plan::Config& config : usual_configs(scope, !records.records.empty())) {
      const plan::Selection selection = select(config, records).selection;
      if (!selection.refusal)
        list.add({native_implementation(scope.problem, selection.plan),
                  config.ffts_per_block.value_or(selection.suggested_ffts_per_block)});
    }
    return list.all();
  }

  std::optional<Inclusion> inclusion(const Problem&, const Candidate&) const override { return Inclusion{kInclude}; }

  Unit preamble(const Problem&, const Implementation&) const override {
    return {kInclude, {kWithoutRecords, "-I" + include_folder_.string()}};
  }

  void admit_other_ffts(Program& program) const override {
    std::erase(program.device.options, kWithoutRecords);
    program.headers_hash ^= hash_of_records(program.device.options);
  }

  unsigned blocks_per_sm(const Problem& problem, const Candidate& candidate) const override {
    return plan::suggested_blocks_per_sm(problem, *plan::decode(problem, candidate.implementation.id),
                                         candidate.block_threads(problem.precision), candidate.shared_memory_size());
  }

  std::uint64_t headers_hash() const override { return hash_without_records(include_folder_); }

  std::optional<plan::Id> workspace_plan(const Problem& problem, const Implementation& implementation) const override {
    return plan::requires_workspace(problem) ? std::optional(implementation.id) : std::nullopt;
  }

 private:
  static constexpr const char* kInclude = "#include <fftune/fft.hpp>\n";
  static constexpr const char* kWithoutRecords = "-DFFTUNE_NO_DATABASE";

  std::filesystem::path include_folder_ = data_folder() / "kernels/include";
};

}  // namespace

std::unique_ptr<Library> open_library() {
  return std::make_unique<OwnKernels>();
}

}  // namespace fftune::tool::native
