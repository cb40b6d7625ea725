// What a tuned header gives an SM that was not swept, and a build with other macros.
#include "backends/inheritance.hpp"
#include "support/sandbox.hpp"
#include "system/text.hpp"

namespace fftune::tool::test {
namespace {

class TunedLookup : public Sandbox {
 protected:
  /// A variant is known by its dynamic shared memory, in KiB.
  void add(unsigned sm, unsigned kib, std::optional<double> time_ns, unsigned cluster = 1) {
    const Problem problem{.size = 64, .sm = sm};
    const Candidate candidate = planned_candidate(problem, 8, kKiB, 4);
    auto run = sample_run(sm, fmt::format("GPU of {}", sm));
    run.kernel = UserKernel{"filter", "hash"};
    run.origin = KernelOrigin{"filter.json", "filter<F, KIB>", {{"TAPS", "4"}, {"PAIR", "Pair<int, 2 + TAPS>"}}};
    const Variant variant{{{"F", problem, candidate}},
                          {{"KIB", std::int64_t{kib}}},
                          LaunchShape{.grid = {16, 1, 1}, .cluster = {cluster, 1, 1}, .shared_bytes = kib * kKiB}};
    swept_.push_back({variant, time_ns});
    if (!time_ns) return;
    rows_.push_back(timed_row(problem, candidate, Workload::user, *time_ns, run));
    rows_.back().variant = std::make_shared<const Variant>(variant);
  }

  /// Zero if none fits.
  unsigned kib_of(unsigned sm, BackendId backend = kOwnBackend) const {
    const std::optional<size_t> place = variant_for(sm, swept_, backend_of(backend));
    return place ? swept_[*place].variant.launch->shared_bytes / kKiB : 0;
  }

  Outcome compiled(const std::string& code, std::vector<std::string> flags = {}) const {
    if (!exists(path("out"))) {
      store(rows_);
      EXPECT_THAT(fftune_alone("emit --kernel filter --tie 0% --out out"), ExitsWith(0));
    }
    write("use.cu", "#include \"out/tuned_filter.hpp\"\nusing tuned_filter::Tuned;\n" + code);
    flags.insert(flags.begin(), {HOST_COMPILER, "-std=c++17", "-fsyntax-only", kLibraryInclude, "-xc++", "use.cu"});
    return run(flags);
  }

  static size_t errors_in(const Outcome& outcome) {
    return std::ranges::count_if(split(outcome.err, '\n'), [](auto line) { return line.find("error:") != line.npos; });
  }

  std::vector<SweptVariant> swept_;
  std::vector<Measurement> rows_;
};

TEST_F(TunedLookup, AnSmGetsTheBestThatFitsFromTheNearestSmAndItsHeaderAgrees) {
  add(800, 160, 1);
  add(800, 80, 2);
  add(900, 200, 1, 16);
  add(900, 120, 2);
  add(900, 60, 3);
  std::string code;
  for (const auto& [sm, kib, swept_sm] : std::vector<std::array<unsigned, 3>>{{700, 80, 800},
                                                                              {750, 60, 900},
                                                                              {800, 160, 800},
                                                                              {860, 80, 800},
                                                                              {870, 160, 800},
                                                                              {900, 200, 900},
                                                                              {1000, 200, 900},
                                                                              {1100, 120, 900},
                                                                              {1200, 60, 900},
                                                                              {2500, 60, 900}}) {
    EXPECT_EQ(kib_of(sm), kib) << sm;
    code += fmt::format(
        "static_assert(Tuned<{0}>::KIB == {1} && Tuned<{0}, 64>::swept_sm == {2} && "
        "fftune::sm_of<Tuned<{0}>::F>::value == {0} && Tuned<{0}>::F::implementation_id == {3});\n",
        sm, kib, swept_sm, swept_[swept_sm == 800 ? 0 : 2].variant.ffts[0].candidate.implementation.id);
  }
  EXPECT_THAT(compiled(code), ExitsWith(0));
}

TEST_F(TunedLookup, WhatWasOnlyCompiledServesItsOwnSmAndOthersLast) {
  add(800, 40, std::nullopt);
  add(900, 80, 1);
  EXPECT_THAT((std::vector{kib_of(800), kib_of(860), kib_of(750)}), ElementsAre(40, 80, 40));
  EXPECT_THAT((std::vector{kib_of(900, kCufftdx), kib_of(1000, kCufftdx)}), ElementsAre(80, 0));
}

TEST_F(TunedLookup, AnSmThatNothingFitsGetsOneError) {
  add(900, 200, 1);
  const Outcome outcome = compiled("Tuned<860> tuned;");
  EXPECT_THAT(outcome.err, HasSubstr("no variant fits"));
  EXPECT_EQ(errors_in(outcome), 1);
}

TEST_F(TunedLookup, AMacroWithOtherTextThanWasTunedGetsOneError) {
  add(900, 8, 1);
  EXPECT_THAT(compiled("static_assert(TAPS == 4);", {"-DTAPS=4", "-DPAIR=Pair<int,2+4>"}), ExitsWith(0));
  for (const char* flag : {"-DTAPS=9", "-DTAPS=44", "-DTAPS=", "-DPAIR=Pair<int, 3>"}) {
    const Outcome outcome = compiled("", {flag});
    EXPECT_THAT(outcome.err, HasSubstr("but the kernel was tuned with")) << flag;
    EXPECT_EQ(errors_in(outcome), 1) << flag;
  }
}

}  // namespace
}  // namespace fftune::tool::test
