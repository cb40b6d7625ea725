// Against NVIDIA's libmathdx, where the build was told of it.
#include "backends/cufftdx/backend.hpp"
#include "backends/cufftdx/database.hpp"
#include "commands/bench/bench.hpp"
#include "pool/local_gpu.hpp"
#include "support/sweep_sandbox.hpp"
#include "support/synthetic_install.hpp"
#include "sweep/program_writer.hpp"
#include "workloads/workload.hpp"

namespace fftune::tool::test {
namespace {

class Libmathdx : public SweepSandbox {
 protected:
  void SetUp() override {
    if (folder.empty()) GTEST_SKIP() << "FFTUNE_LIBMATHDX is not set";
  }

  Outcome with_libmathdx(const std::string& arguments) const {
    return fftune_alone(arguments + " --backend cufftdx --cufftdx " + folder);
  }

  /// A folder of Python packages with libmathdx, or an empty file in its place.
  void write_packages(bool is_whole = true) const {
    const fs::path file = "packages/nvidia/cu13/lib/libmathdx.so.0";
    create_directories(path(file).parent_path());
    if (!is_whole) return write(file, "");
    create_symlink(cufftdx::find_install(folder).libmathdx.value().file(), path(file));
  }

  Outcome with_packages(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {"env", "PYTHONPATH=" + path("packages").string(), executable_folder() / "fftune"});
    return run(arguments);
  }

  std::vector<cufftdx::Entry> entries(const Problem& problem) const {
    return cufftdx::Database(cufftdx::find_install(folder)).lookup(problem).entries;
  }

  const std::string folder = LIBMATHDX_FOLDER;
};

TEST_F(Libmathdx, ExplainGivesTheDefaultAndTheOperatorThatFitsACap) {
  const Json usual = with_libmathdx("explain 8192,sm=900 --json").json();
  EXPECT_EQ(usual["selected"]["shared_memory_size"], 33792);
  EXPECT_THAT(
      with_libmathdx("explain 8192,sm=900 --smem-cap 32K").out,
      AllOf(HasSubstr("with cuFFTDx 1.8.0"), HasSubstr("EPT 32, 1 FFT per block, 32768 bytes"),
            HasSubstr("Transposition<experimental::transposition::by_component>()"), Not(HasSubstr("reorder"))));
  EXPECT_THAT(with_libmathdx("explain 768,sm=900").out, HasSubstr("Bluestein on the record of 2048"));
  const Outcome volta = with_libmathdx("explain 8192,sm=700");
  EXPECT_THAT(volta, ExitsWith(1));
  EXPECT_THAT(volta.out, HasSubstr("does not support SM 700: it has 750, 800"));
}

TEST_F(Libmathdx, ItsQuestionsNeverOpenTheDriver) {
  const Outcome outcome = run({"env", "LD_DEBUG=files", executable_folder() / "fftune", "explain", "64,sm=900",
                               "--backend", "cufftdx", "--cufftdx", folder});
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("libmathdx.so"), Not(HasSubstr("libcuda.so"))));
}

/// A launch takes its shape from the candidate, and one candidate serves a transform and its inverse.
TEST_F(Libmathdx, EveryEntryHasTheShapeOfItsCandidateInBothDirections) {
  const cufftdx::Libmathdx library = cufftdx::find_install(folder).libmathdx.value();
  size_t checked = 0;
  for (const Precision precision : {Precision::fp16, Precision::fp32, Precision::fp64}) {
    for (const Problem& problem :
         {Problem{.size = 2, .precision = precision, .sm = 900},
          Problem{.size = 379, .precision = precision, .sm = 860},
          Problem{1000, precision, fft_type::r2c, fft_direction::forward, complex_layout::packed, {}, 900},
          Problem{4096, precision, fft_type::c2r, fft_direction::inverse, {}, real_mode::folded, 1200}}) {
      for (const Candidate& candidate : cufftdx::open_linked_library(library)->space({problem})->opening()) {
        for (const Problem& each : {problem, plan::inverse_of(problem)}) {
          const cufftdx::Traits traits = library.traits(each, candidate);
          const std::map numbers(traits.numbers.begin(), traits.numbers.end());
          EXPECT_EQ(numbers.at("shared_memory_size"), candidate.shared_memory_size());
          EXPECT_EQ(numbers.at("input_length"), plan::input_length(each));
          EXPECT_EQ(numbers.at("output_length"), plan::output_length(each));
          EXPECT_EQ(traits.block.x, candidate.implementation.threads_per_fft);
          EXPECT_EQ(traits.block.x * traits.block.y, candidate.block_threads(precision));
          ++checked;
        }
      }
    }
  }
  EXPECT_GT(checked, 100U);
}

TEST_F(Libmathdx, TheWorkloadsLinkWithTheTransformInlined) {
  const Problem problem{64, Precision::fp16, fft_type::r2c, fft_direction::forward, {}, real_mode::folded, 900};
  const std::unique_ptr<Library> library = open_for_timing(kCufftdx, folder);
  const ProgramWriter writer(*library, builtin_workloads(), Purpose::timing);
  const Program program = writer.builds(problem, {entries(problem).front().candidate}).front().program;
  const Listener listener;
  Workers workers(default_worker_options(1), listener);
  const Reply reply = workers.call(program);
  ASSERT_TRUE(std::holds_alternative<Binary>(reply)) << to_line(reply);
  const auto& binary = std::get<Binary>(reply);
  EXPECT_FALSE(binary.workspace_maker);
  for (const CompiledKernel& kernel : binary.kernels) EXPECT_GT(kernel.registers, 16U) << kernel.symbol;
  EXPECT_EQ(read(binary.cubin).find(program.linked.value().functions.at(0).symbol), std::string::npos);
}

TEST_F(Libmathdx, AUsersKernelGetsTheTraitsAndBothFormsOfExecute) {
  write("mine.cu", R"(#include <cufftdx.hpp>
static_assert(CUFFTDX_VERSION == 10800 && cufftdx::size_of<FFT>::value == 9 && FFT::block_dim.y == 2);
static_assert(cufftdx::direction_of_v<IFFT> == cufftdx::fft_direction::inverse);
static_assert(sizeof(cufftdx::precision_of_t<FFT>) == 8 && alignof(FFT::value_type) == 16);
__global__ void mine(cufftdx::complex<double>* data, FFT::workspace_type workspace) {
  extern __shared__ FFT::value_type shared[];
  FFT::value_type values[FFT::storage_size];
  for (unsigned i = 0; i < FFT::storage_size; ++i) values[i] = data[i];
  FFT().execute(values, shared, workspace);
  shared[threadIdx.y] = values[1];
  IFFT().execute(shared);
  data[0] = shared[0];
})");
  write(
      "mine.json",
      R"({"version": 2, "source": "mine.cu", "kernel": "mine", "ffts": {"FFT": "9,fp64", "IFFT": {"inverse_of": "FFT"}},
    "grid": 32,
    "arguments": [{"buffer": "double", "count": 1152, "fill": "random", "output": true}, {"workspace": "FFT"}]})");
  ASSERT_THAT(with_libmathdx("sweep --kernel mine.json --compile-only --sm 900 --ept 9 --ffts-per-block 2 --emit out"),
              ExitsWith(0));
  EXPECT_THAT(read("out/tuned_mine.hpp"), HasSubstr("Transposition<experimental::transposition::none>()"));
}

TEST_F(Libmathdx, EmitPinsTheWinnersTranspositionAndHasNothingToReorder) {
  Samples samples;
  samples.run.backend = kCufftdx;
  samples.run.revision = 10800;
  for (const cufftdx::Entry& entry : entries(kProblem))
    samples.time(entry.candidate, entry.transposition == cufftdx::Transposition::by_complex ? 10 : 20);
  store(samples.rows);
  ASSERT_THAT(with_libmathdx("emit --out out"), ExitsWith(0));
  EXPECT_THAT(read("out/tuned_cufftdx.hpp"),
              AllOf(HasSubstr("Block() + experimental::Transposition<experimental::transposition::by_complex>())"),
                    HasSubstr("CUFFTDX_VERSION_MINOR != 8")));
  EXPECT_THAT(with_libmathdx("emit --reorder --smem-cap 32K --out out"), IsRefused(2, "no record files to reorder"));
  ASSERT_THAT(fftune_alone("report"), ExitsWith(0));
  EXPECT_THAT(read("report.html"), HasSubstr(R"("release":"1.8.0")"));
}

TEST_F(Libmathdx, DiffGatesTheUpgradeFromHeaders) {
  write_install(path("old"), {1, 5, 0}, {{8192, {{32, 32 * kKiB}}}});
  const Outcome outcome = fftune({"diff", "old", folder, "--sizes", "8192", "--sm", "70,90"});
  EXPECT_THAT(outcome, ExitsWith(1));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("32768 -> 33792"), HasSubstr("disappeared"), Not(HasSubstr("sm=800"))));
  EXPECT_THAT(fftune({"diff", "old", folder, "--sizes", "8192", "--sm", "90", "--max-smem-growth", "4"}), ExitsWith(0));
}

TEST_F(Libmathdx, PipsIsFoundAndOnlyBenchPrefersItToHeaders) {
  write_packages();
  const std::vector<std::string> explain{"explain", "8192,sm=900", "--backend", "cufftdx"};
  if (!cufftdx::search_installs(std::nullopt).with_records) {
    EXPECT_THAT(with_packages(explain).out, HasSubstr("cuFFTDx 1.8.0"));
  }
  write_install(path("packages/nvidia/mathdx"), {1, 5, 0});
  EXPECT_THAT(with_packages(explain).out, HasSubstr("cuFFTDx 1.5.0"));
  EXPECT_THAT(with_packages({"doctor"}).out, AllOf(HasSubstr("cuFFTDx 1.5.0"), HasSubstr("cuFFTDx 1.8.0")));
  const Backend& backend = cufftdx::backend();
  EXPECT_EQ(backend.open(backend.newest_install(path("packages")))->version(), "1.8.0");
}

TEST_F(Libmathdx, OneThatDoesNotLoadIsNamedAndStopsNoBench) {
  write_packages(false);
  EXPECT_THAT(fftune_alone("explain 64 --backend cufftdx --cufftdx packages"), IsRefused(3, "cannot load"));
  write_install(path("packages/nvidia/mathdx"), {1, 5, 0});
  const Backend& backend = cufftdx::backend();
  EXPECT_EQ(backend.open(backend.newest_install(path("packages")))->version(), "1.5.0");
  EXPECT_EQ(backend.check_install(path("packages")).at(1).verdict, Verdict::warning);
}

TEST_F(Libmathdx, BenchTimesItsDefaultAndItsBest) {
  store({}, "test.db");
  const BenchResults results =
      run_bench(settings({{"sizes", "256"}, {"workload", "conv"}, {"cufftdx", folder}}), fake_workers());
  EXPECT_EQ(results.peer_versions.at(kCufftdx), "1.8.0");
  const BackendScores scores = results.comparisons.at(0).of(kCufftdx);
  EXPECT_EQ(scores.selected.value().candidate, entries({.size = 256, .sm = 900}).front().candidate);
  EXPECT_LE(scores.fastest.value().time_ns, scores.selected->time_ns);
}

TEST_F(Libmathdx, ItsKernelsAgreeWithCufftOnAGpu) {
  if (!local_gpu_sm()) GTEST_SKIP() << "no GPU";
  for (const char* problem : {"--sizes 4096 --ept 32", "--sizes 379 --ept 16 --precision fp64",
                              "--sizes 512 --ept 32 --precision fp16 --type r2c --real-mode folded"}) {
    EXPECT_THAT(with_libmathdx(fmt::format("sweep --db test.db --ffts-per-block 2 {}", problem)), ExitsWith(0));
  }
  const std::vector<Measurement> rows = stored();
  EXPECT_EQ(count_status(rows, Status::ok) + count_status(rows, Status::pruned), rows.size());
}

}  // namespace
}  // namespace fftune::tool::test
