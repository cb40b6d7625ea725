
#include "backends/cufftdx/backend.hpp"
#include "backends/cufftdx/space.hpp"
#include "backends/cufftdx/version_guard.hpp"
#include "model/description.hpp"
#include "system/error.hpp"

namespace fftune::tool::cufftdx {
namespace {

/// The workloads use `input_type`, `input_length` and their like.
constexpr Release kOldestTimed{1, 2};

std::string precision_macro(Precision precision) {
  constexpr std::string_view kBits[] = {"16", "32", "64"};
  return fmt::format("-DCUFFTDX_DETAIL_INCLUDE_PRECISION_FP{}", kBits[static_cast<size_t>(precision)]);
}

std::string definition(std::string_view macro) {
  return fmt::format(R"(// This macro acts on every cuFFTDx FFT in the translation unit.
#ifndef {0}
#ifdef CUFFTDX_VERSION_MAJOR
#error "Include this header before <cufftdx.hpp>, or define {0} for the whole file"
#endif
#define {0}
#endif

)",
                     macro);
}

class InstalledKernels final : public Library {
 public:
  explicit InstalledKernels(Install install)
      : Library(cufftdx::backend()), headers_(install.require_headers()), database_(std::move(install)) {}

  std::string version() const override { return tool::label(headers_.version); }

  void check_can_be_timed() const override {
    if (headers_.version >= kOldestTimed) return;
    throw bad_environment("timing needs cuFFTDx {} or later, not {}", tool::label(kOldestTimed), version());
  }

  unsigned revision() const override { return headers_.version.revision(); }

  std::unique_ptr<Space> space(const Scope& scope) const override {
    return std::make_unique<EntrySpace>(scope, database_.lookup(scope.problem).entries);
  }

  std::optional<Inclusion> inclusion(const Problem& problem, const Candidate& candidate) const override {
    const SelectedBy selected_by = database_.lookup(problem).entry_for(candidate).selected_by;
    if (selected_by == SelectedBy::reordering) return std::nullopt;
    const std::optional<std::string> macro(macro_for(selected_by));
    return Inclusion{
        fmt::format("{}#include <cufftdx.hpp>\n\n{}", macro ? definition(*macro) : "", version_guard(headers_.version)),
        macro, backend.traits.header_endings.at(static_cast<size_t>(selected_by))};
  }

  Unit preamble(const Problem& problem, const Implementation& implementation) const override {
    const Lookup lookup = database_.lookup(problem);
    Unit unit = header_for(lookup);
    unit.options.emplace_back("--device-as-default-execution-space");
    for (const Entry& entry : lookup.entries) {
      const auto macro = macro_for(entry.selected_by);
      if (macro && entry.candidate.implementation == implementation)
        unit.options.push_back(fmt::format("-D{}", *macro));
    }
    return unit;
  }

  unsigned blocks_per_sm(const Problem& problem, const Candidate& candidate) const override {
    return launch_bound(problem, candidate, database_.lookup(problem));
  }

  void admit_other_ffts(Program& program) const override {
    std::erase(program.device.options, "-DCUFFTDX_DETAIL_MANUAL_IMPL_FILTER");
  }

  bool can_be_reordered() const override { return true; }

  bool shares_programs() const override { return true; }

  std::optional<Unit> workspace_maker(const Problem& problem) const override {
    const Lookup lookup = database_.lookup(problem);
    if (!lookup.bluestein) return std::nullopt;
    Unit unit = header_for(lookup);
    unit.options.push_back(precision_macro(Precision::fp64));
    const Problem forward = problem.direction == fft_direction::forward ? problem : plan::inverse_of(problem);
    unit.source += fmt::format(
        "using namespace cufftdx;\nusing Forward = {};\nusing Inverse = {};\n#include "
        "<workloads/workspace_maker.cuh>\n",
        cpp_description({forward}), cpp_description({plan::inverse_of(forward)}));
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
  if (install.libmathdx) return open_linked_library(*install.libmathdx);
  return std::make_unique<InstalledKernels>(std::move(install));
}

}  // namespace fftune::tool::cufftdx
