#include "backend/native/library.hpp"

#include <fftune/plan/revision.hpp>
#include <fftune/plan/select.hpp>

#include "backend/includes.hpp"
#include "backend/native/space.hpp"
#include "model/refusal.hpp"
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
        const plan::Config config{scope.problem, elements, ffts_per_block, cap};
        const plan::Selection selection = plan::select(config);
        if (selection.refusal) {
          refusal = describe(*selection.refusal, config);
        } else {
          plans.push_back(selection.plan);
        }
      }
    }
  }
  if (plans.empty()) throw answer_is_no("{}", refusal);
  return plans;
}

/// Timed programs see no database, so new records must not empty the cache.
std::uint64_t hash_without_records(const std::filesystem::path& include_folder) {
  std::vector<SourceFile> sources = read_with_includes({include_folder / "fftune/fft.hpp"}, {include_folder});
  std::erase_if(sources, [](const SourceFile& source) { return source.spelling.ends_with(".hpp.inc"); });
  return hash_of_sources(sources);
}

class OwnKernels final : public Library {
 public:
  Backend backend() const override { return Backend::native; }

  unsigned revision() const override { return plan::kKernelRevision; }

  void check(const Scope& scope) const override { planner_choices(scope); }

  std::unique_ptr<Space> space(const Scope& scope) const override {
    return std::make_unique<PlanSpace>(scope, planner_choices(scope));
  }

  Unit preamble(const Problem&, const Implementation&) const override {
    return {"#include <fftune/fft.hpp>\n", {"-DFFTUNE_NO_DATABASE", "-I" + include_folder_.string()}};
  }

  unsigned blocks_per_sm(const Problem& problem, const Candidate& candidate) const override {
    return plan::suggested_blocks_per_sm(problem, *plan::decode(problem, candidate.implementation.id),
                                         candidate.block_threads(problem.precision), candidate.shared_memory_size());
  }

  std::uint64_t headers_hash() const override { return headers_hash_; }

  bool shares_programs() const override { return false; }

  std::optional<Unit> workspace_preamble(const Problem&) const override { return std::nullopt; }

 private:
  std::filesystem::path include_folder_ = data_folder() / "kernels/include";
  std::uint64_t headers_hash_ = hash_without_records(include_folder_);
};

}  // namespace

std::unique_ptr<Library> open_library() {
  return std::make_unique<OwnKernels>();
}

}  // namespace fftune::tool::native
