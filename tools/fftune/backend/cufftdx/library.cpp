#include "backend/cufftdx/library.hpp"

#include "backend/cufftdx/space.hpp"
#include "model/error.hpp"

namespace fftune::tool::cufftdx {
namespace {

/// The workloads use `input_type`, `input_length` and their like.
constexpr Version kOldestTimed{1, 2};

std::string precision_macro(Precision precision) {
  constexpr std::string_view kBits[] = {"16", "32", "64"};
  return fmt::format("-DCUFFTDX_DETAIL_INCLUDE_PRECISION_FP{}", kBits[static_cast<size_t>(precision)]);
}

class InstalledKernels final : public Library {
 public:
  explicit InstalledKernels(Install install) : headers_(install.require_headers()), database_(std::move(install)) {
    if (revision() >= kOldestTimed.revision()) return;
    throw bad_environment("timing needs cuFFTDx {} or later, not {}", label(kOldestTimed), label(headers_.version));
  }

  Backend backend() const override { return Backend::cufftdx; }

  unsigned revision() const override { return headers_.version.revision(); }

  void check(const Scope& scope) const override { space(scope); }

  std::unique_ptr<Space> space(const Scope& scope) const override {
    return std::make_unique<EntrySpace>(scope, database_.lookup(scope.problem).entries);
  }

  Unit preamble(const Problem& problem, const Implementation& implementation) const override {
    const Lookup lookup = database_.lookup(problem);
    Unit unit = header_for(lookup);
    unit.options.emplace_back("--device-as-default-execution-space");
    for (const Entry& entry : lookup.entries) {
      const auto macro = macro_for(entry.reach);
      if (macro && entry.candidate.implementation == implementation)
        unit.options.push_back(fmt::format("-D{}", *macro));
    }
    return unit;
  }

  /// The native rule helps its large entries as much. It gains the small ones nothing, and might make them spill.
  unsigned blocks_per_sm(const Problem& problem, const Candidate& candidate) const override {
    constexpr unsigned kRegistersBesideValues = 32;
    const unsigned held = candidate.implementation.held_registers(problem);
    if (held < 64 || database_.lookup(problem).bluestein) return 0;
    const plan::BlockResources block{candidate.block_threads(problem.precision), held + kRegistersBesideValues,
                                     candidate.shared_memory_size()};
    return plan::suggested_blocks_per_sm(plan::architecture(problem.sm), block, held);
  }

  /// Its headers are too large to read for each sweep. Programs check what an edited record could change.
  std::uint64_t headers_hash() const override { return revision(); }

  bool shares_programs() const override { return true; }

  std::optional<Unit> workspace_preamble(const Problem& problem) const override {
    const Lookup lookup = database_.lookup(problem);
    if (!lookup.bluestein) return std::nullopt;
    Unit unit = header_for(lookup);
    unit.options.push_back(precision_macro(Precision::fp64));
    return unit;
  }

 private:
  /// The macros leave out the code of all other sizes, which takes most of a compile. Versions before 1.5 ignore them.
  Unit header_for(const Lookup& lookup) const {
    return {"#include <cufftdx.hpp>\n",
            {"-I" + absolute(headers_.include).string(), "-DCUFFTDX_DISABLE_CUTLASS_DEPENDENCY",
             "-DCUFFTDX_DETAIL_MANUAL_IMPL_FILTER", precision_macro(lookup.key.precision),
             fmt::format("-DCUFFTDX_DETAIL_INCLUDE_SIZE_{}", lookup.key.size)}};
  }

  Headers headers_;
  Database database_;
};

}  // namespace

std::unique_ptr<Library> open_library(Install install) {
  return std::make_unique<InstalledKernels>(std::move(install));
}

}  // namespace fftune::tool::cufftdx
