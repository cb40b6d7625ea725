#include "backends/cufftdx/space.hpp"
#include "backends/cufftdx/backend.hpp"
#include "support/sweep_sandbox.hpp"
#include "sweep/program_writer.hpp"

namespace fftune::tool {
namespace {

using cufftdx::SelectedBy;

/// Made up: two elements per thread, each with a full-size and a half-size entry.
const std::vector<cufftdx::Entry> kEntries{{{{1, 16, 32, 4096}, 4}, SelectedBy::elements_per_thread},
                                           {{{2, 8, 64, 2048}, 2}, SelectedBy::elements_per_thread},
                                           {{{3, 16, 32, 2048}, 100}, SelectedBy::x_transposition},
                                           {{{4, 8, 64, 4096}, 1}, SelectedBy::xy_transposition}};

TEST(CufftdxSpace, OpensWithTheSuggestionAndHoldsHiddenEntriesAtSeveralFftsPerBlock) {
  const Scope scope{{.size = 512, .sm = 900}};
  const std::vector<Candidate> opening = cufftdx::EntrySpace(scope, kEntries).opening();
  EXPECT_EQ(opening.at(0), kEntries[0].candidate);
  for (const cufftdx::Entry& entry : kEntries) {
    for (const unsigned ffts_per_block : {1, 2, 4, 8}) {
      EXPECT_EQ(std::ranges::count(opening, Candidate{entry.candidate.implementation, ffts_per_block}), 1);
    }
  }
  for (const Candidate& candidate : opening) EXPECT_LE(candidate.block_threads(Precision::fp32), 1024);
}

TEST(CufftdxSpace, AnElementsPerThreadThatItLacksIsRefusedWithThoseItHas) {
  EXPECT_TRUE(fails_with(ExitCode::no, {"8, 16"}, [] {
    cufftdx::EntrySpace({{.size = 512, .sm = 900}, {32}}, kEntries);
  }));
}

/// Each program asserts that the compiler reports the entry's threads and shared memory.
TEST(CufftdxPrograms, AHiddenEntryCompilesInEveryWorkload) {
  if (fs::path(CUFFTDX_INCLUDE).empty()) GTEST_SKIP() << "FFTUNE_CUFFTDX_INCLUDE is not set";
  const cufftdx::Install install = cufftdx::find_install(CUFFTDX_INCLUDE);
  const Problem problem{.size = 128, .type = fft_type::r2c, .sm = 800};
  const std::vector<cufftdx::Entry> entries = cufftdx::Database(install).lookup(problem).entries;
  const auto hidden = std::ranges::find_if(
      entries, [](const cufftdx::Entry& entry) { return macro_for(entry.selected_by).has_value(); });
  ASSERT_NE(hidden, entries.end());

  const std::unique_ptr<Library> library = cufftdx::open_library(install);
  const ProgramWriter writer(*library, {Workload::stream, Workload::conv, Workload::resident, Workload::transpose},
                             Purpose::compile_only);
  const Reply reply =
      Workers(default_worker_options(1)).call(writer.builds(problem, {hidden->candidate}).at(0).program);
  EXPECT_TRUE(std::holds_alternative<Binary>(reply)) << std::get<CompileFailure>(reply).log;
}

}  // namespace
}  // namespace fftune::tool
