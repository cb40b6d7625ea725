#include "support/sandbox.hpp"
#include "support/synthetic_install.hpp"

namespace fftune::tool::test {
namespace {

using TunedHeaders = Sandbox;

TEST_F(TunedHeaders, DescriptionsThatNeedAMacroGetAHeaderOfTheirOwn) {
  write_install(path("dx"), {1, 5, 0});
  Samples samples = cufftdx_samples();
  samples.time(sample_entry(2), 100);
  samples.time(sample_entry(5), 120);
  samples.problem = plan::inverse_of(kProblem);
  samples.time(sample_entry(0), 100);
  store(samples.rows);

  ASSERT_THAT(fftune_alone("emit --backend cufftdx --cufftdx dx --out out --smem-cap 32K"), ExitsWith(0));
  EXPECT_THAT(read("out/tuned_cufftdx_x_transposition.hpp"),
              AllOf(HasSubstr("#define CUFFTDX_DETAIL_BLOCK_FFT_ENFORCE_X_TRANSPOSITION"),
                    HasSubstr("ElementsPerThread<32>"), HasSubstr("shared_memory_size == 32768")));
  EXPECT_THAT(read("out/tuned_cufftdx.hpp"), AllOf(HasSubstr("inverse"), Not(HasSubstr("ElementsPerThread<32>"))));

  ASSERT_THAT(fftune_alone("emit --backend cufftdx --cufftdx dx --out out"), ExitsWith(0));
  EXPECT_FALSE(exists(path("out/tuned_cufftdx_x_transposition.hpp")));
}

TEST_F(TunedHeaders, AUserKernelsHeaderKeepsItsNameWhenItsWinnerNeedsAMacro) {
  write_install(path("dx"), {1, 5, 0});
  Samples samples = cufftdx_samples();
  samples.run.kernel = UserKernel{"filter", "hash"};
  samples.time(sample_entry(5), 100);
  store(samples.rows);

  ASSERT_THAT(fftune_alone("emit --backend cufftdx --cufftdx dx --out out --kernel filter"), ExitsWith(0));
  EXPECT_THAT(read("out/tuned_filter.hpp"), HasSubstr("#define CUFFTDX_DETAIL_BLOCK_FFT_ENFORCE_X_TRANSPOSITION"));
}

TEST_F(TunedHeaders, TimesOfAnotherVersionAreNotUsed) {
  write_install(path("dx"), {1, 6, 0});
  Samples samples = cufftdx_samples();
  samples.time(sample_entry(2), 100);
  store(samples.rows);
  EXPECT_THAT(fftune_alone("emit --backend cufftdx --cufftdx dx --out out"),
              IsRefused(1, "no cuFFTDx 1.6.0 candidate"));
}

TEST_F(TunedHeaders, AUserKernelsWinnerCompilesAndIsWhatExplainShows) {
  Samples samples;
  samples.run.kernel = UserKernel{"../my*kernel", "hash", 8 * kKiB};
  samples.time(32, 32 * kKiB, 10);
  const plan::Id fitting = samples.time(32, 16 * kKiB, 20).implementation.id;
  store(samples.rows);

  const std::string flags = " --kernel ../my*kernel --smem-cap 32K";
  ASSERT_THAT(fftune_alone("emit --out out" + flags), ExitsWith(0));
  write("use.cpp", fmt::format("#include \"out/tuned_my_kernel.hpp\"\n"
                               "using namespace tuned_my_kernel::fft_8192_fp32_c2c_sm_900;\n"
                               "static_assert(FFT::implementation_id == {0} && IFFT::implementation_id == {0});\n",
                               fitting));
  EXPECT_THAT(run({HOST_COMPILER, "-std=c++17", "-fsyntax-only", kLibraryInclude, "use.cpp"}), ExitsWith(0));
  const Json selected = fftune_alone("explain 8192,sm=900 --json" + flags).json()["selected"];
  EXPECT_EQ(selected["id"], fitting);
  EXPECT_EQ(selected["time_ns"]["../my*kernel"], 20);
}

TEST_F(TunedHeaders, AKernelNeedsNoConfig) {
  Samples samples;
  samples.run.kernel = UserKernel{"spectrogram"};
  samples.time(32, 32 * kKiB, 10);
  store(samples.rows);
  EXPECT_EQ(fftune({"explain", "--kernel", "spectrogram", "--json"}).json()["selected"]["time_ns"]["spectrogram"], 10);
  EXPECT_THAT(fftune_alone("explain 64 --kernel spectrogram").out, HasSubstr("Try        8192,fp32,c2c,sm=900"));
  EXPECT_THAT(fftune_alone("explain --kernel other"), IsRefused(1, "no native result in 'other'"));
}

}  // namespace
}  // namespace fftune::tool::test
