// Convolutions, lengths and clusters, from the flags to the compiler.
#include <fftune/plan/select.hpp>

#include "backends/native/backend.hpp"
#include "cli/output/output.hpp"
#include "commands/bench/bench.hpp"
#include "model/config_parser.hpp"
#include "model/description.hpp"
#include "support/sweep_sandbox.hpp"
#include "sweep/program_writer.hpp"
#include "workloads/data.hpp"

namespace fftune::tool::test {
namespace {

using NewKinds = SweepSandbox;

std::set<Workload> workloads_in(const std::vector<Measurement>& rows) {
  std::set<Workload> found;
  for (const Measurement& row : rows) {
    if (row_of(row.workload).timed == Timed::by_default) found.insert(row.workload);
  }
  return found;
}

TEST_F(NewKinds, TheWordsAndTheOperatorsSayTheSame) {
  const std::string words = "65536,fp32,c2c,convolution,in=100,out=200,cluster,sm=900,blocks=8";
  plan::Config config = parse_config(words).config;
  config.problem.sm = 900;
  EXPECT_EQ(describe(config), words);
  const plan::Config pasted = parse_config(cpp_description(config)).config;
  EXPECT_EQ(pasted.problem, parse_config(words).config.problem);
  EXPECT_EQ(*pasted.blocks_per_fft, 8);
  EXPECT_THAT([] { parse_config("64,convolution,inverse"); }, ThrowsError("both directions"));
  EXPECT_THAT([] { parse_config("65536,cluster,block"); }, ThrowsError("two values"));
}

TEST_F(NewKinds, ExplainNamesWhatWorks) {
  const auto answer = [&](const std::string& config) { return fftune_alone("explain --json " + config).json(); };
  const Json old_sm = answer("32768,cluster,sm=800");
  EXPECT_THAT(old_sm["reason"].get<std::string>(), HasSubstr("SM 800 has no clusters"));
  EXPECT_THAT(old_sm["nearest"], ElementsAre("32768,fp32,c2c,sm=800", "32768,fp32,c2c,cluster,sm=900"));
  EXPECT_EQ(answer("131072,sm=900")["nearest"][0], "131072,fp32,c2c,cluster,sm=900");
  EXPECT_EQ(answer("64,in=65,sm=900")["nearest"][0], "64,fp32,c2c,sm=900");
  EXPECT_EQ(answer("65536,cluster,blocks=16,sm=900")["blocks_per_fft"], 16);
  EXPECT_THAT(fftune_alone("explain 64,convolution --compat").out, HasSubstr("the drop-in header has no convolution"));
}

TEST_F(NewKinds, AClustersAlternativesNameTheirBlocks) {
  const Json alternatives = fftune({"explain", "--json", "65536,cluster,sm=900"}).json()["alternatives"];
  ASSERT_FALSE(alternatives.empty());
  for (const Json& choice : alternatives) {
    const auto number = [&](const char* key) { return choice.at(key).get<unsigned>(); };
    EXPECT_EQ(number("blocks_per_fft") * number("threads_per_fft") * number("elements_per_thread"), 65536);
  }
  EXPECT_THAT(fftune({"explain", "65536,cluster,sm=900"}).out, HasSubstr("FFTs  blocks  shared"));
  EXPECT_THAT(fftune({"explain", "8192,sm=900"}).out, HasSubstr("FFTs  shared"));
}

TEST_F(NewKinds, ExplainNamesWhatAClusterLacks) {
  const auto reason = [&](const std::string& config) { return fftune_alone("explain sm=900,cluster," + config).out; };
  EXPECT_THAT(reason("65536,ept=0"), HasSubstr("the EPT must be a power of two"));
  EXPECT_THAT(reason("24576,ept=32,blocks=16"), HasSubstr("a multiple of 32 threads"));
  EXPECT_THAT(reason("65536,blocks=1"), HasSubstr("cannot have 1 block:"));
}

TEST_F(NewKinds, ANearSizeKeepsTheLengthsOnlyIfTheyFitIt) {
  const auto nearest = [&](const std::string& config) {
    return fftune_alone("explain --json sm=800," + config).json()["nearest"];
  };
  EXPECT_THAT(nearest("131072,convolution,in=65536"), ElementsAre("32768,fp32,c2c,convolution,sm=800"));
  EXPECT_THAT(nearest("131072,convolution,in=100"), ElementsAre("32768,fp32,c2c,convolution,in=100,sm=800"));
}

TEST_F(NewKinds, AChoiceOfWorkloadsLeavesThemTheirOwn) {
  for (const std::string config :
       {"65536,cluster,sm=900", "65536,cluster,convolution,sm=900", "256,convolution,sm=900"}) {
    const Json usual = fftune({"explain", "--json", config}).json()["selected"];
    ASSERT_EQ(usual["basis"], "measured");
    for (const std::string workloads : {"stream", "conv", "stream,conv"}) {
      EXPECT_EQ(fftune({"explain", "--json", config, "--workload", workloads}).json()["selected"], usual)
          << config << " by " << workloads;
    }
  }
}

TEST_F(NewKinds, RecordsRememberTheLengthsOfTheirTimes) {
  const auto emit = [&](const std::string& side, const std::string& words, double time_ns) {
    Problem problem = parse_config(words).config.problem;
    problem.sm = 900;
    store({timed_row(problem, planned_candidate(problem, 32, 4 * kKiB), Workload::conv, time_ns, sample_run())},
          side + ".db");
    fftune_alone(fmt::format("emit --db {0}.db --out {0}", side));
  };
  emit("half", "1024,convolution,in=512", 100);
  emit("slower", "1024,convolution,in=512", 150);
  emit("whole", "1024,convolution", 150);
  EXPECT_THAT(fftune_alone("diff half whole").out, HasSubstr("no time to compare"));
  EXPECT_THAT(fftune_alone("diff half slower.db").out, HasSubstr("slower"));
  EXPECT_THAT(fftune_alone("explain --records half 1024,convolution,sm=900").out,
              HasSubstr("the times are those of 1024,fp32,c2c,convolution,in=512"));
}

TEST_F(NewKinds, AConvolutionIsRankedByConvAloneAmongBothKindsOfPlan) {
  const Problem problem = sweep({{"sizes", "4096"}, {"convolution", "true"}, {"input_length", "1/2"}}).problem;
  EXPECT_EQ(describe(problem), "4096,fp32,c2c,convolution,in=2048,sm=900");
  EXPECT_EQ(workloads_in(stored()), std::set{Workload::conv});
  std::set<bool> kinds;
  for (const Measurement& row : stored())
    kinds.insert(plan::decode(row.problem, row.candidate.implementation.id)->family == plan::Family::split);
  EXPECT_EQ(kinds.size(), 2);
}

TEST_F(NewKinds, TheSizeOfAClusterIsTunedUnlessItIsFixed) {
  Flags flags{{"sizes", "32768"}, {"cluster", "true"}};
  const Opening opening = list_openings(settings(flags), fake_workers()).at(0);
  std::set<unsigned> found;
  for (const Candidate& candidate : opening.candidates)
    found.insert(candidate.implementation.blocks_per_fft(opening.problem));
  EXPECT_GE(found.size(), 3);
  flags["blocks_per_fft"] = "4";
  EXPECT_EQ(sweep(flags).winner.value().candidate.implementation.blocks_per_fft(opening.problem), 4);
}

TEST_F(NewKinds, WhatCannotBeTimedIsRefused) {
  const auto refuses = [&](Flags flags, const std::string& words) {
    flags.insert({"sizes", "32768"});
    return fails_with(ExitCode::bad_input, {words}, [&] { sweep(flags); });
  };
  EXPECT_TRUE(refuses({{"convolution", "true"}, {"workload", "stream"}}, "stream cannot time a convolution; use conv"));
  EXPECT_TRUE(refuses({{"cluster", "true"}, {"workload", "resident"}}, "use stream"));
  EXPECT_TRUE(refuses({{"blocks_per_fft", "2"}}, "needs --cluster"));
  EXPECT_TRUE(refuses({{"input_length", "1/2/3"}}, "a share such as 1/2"));
  EXPECT_TRUE(refuses({{"input_length", "3/2"}}, "more than 1"));
}

TEST_F(NewKinds, AShareOfTheSizeIsRoundedUp) {
  const Flags flags{{"sizes", "100"}, {"input_length", "2/3"}, {"output_length", "7 / 8"}};
  EXPECT_EQ(describe(list_openings(settings(flags), fake_workers()).at(0).problem), "100,fp32,c2c,in=67,out=88,sm=900");
}

TEST_F(NewKinds, BenchTakesOneSizeOfClusterAndNamesIt) {
  store({}, "test.db");
  Flags flags{{"sizes", "32768"}, {"cluster", "true"}, {"blocks_per_fft", "4"}};
  const BenchResults results = run_bench(settings(flags), fake_workers());
  const Json json = bench_json(results);
  EXPECT_EQ(json["blocks_per_fft"], 4);
  EXPECT_EQ(json["comparisons"][0]["native"]["blocks_per_fft"], 4);
  EXPECT_THAT(bench_text(results), HasSubstr(" in 4 blocks"));
  flags["blocks_per_fft"] = "4,16";
  EXPECT_TRUE(
      fails_with(ExitCode::bad_input, {"one --blocks-per-fft"}, [&] { run_bench(settings(flags), fake_workers()); }));
}

TEST_F(NewKinds, AStrictCapHoldsOnlyTheClustersOfTheUsersDatabase) {
  // The least cap that the released measurements pass.
  const std::vector<std::string> emit{"emit", "--db", "test.db", "--out", "out", "--smem-cap", "16K", "--strict"};
  sweep({{"sizes", "64"}, {"no_shipped", "false"}});
  EXPECT_THAT(fftune(emit), ExitsWith(0));
  sweep({{"sizes", "65536"}, {"cluster", "true"}, {"no_shipped", "false"}});
  const Outcome refused = fftune(emit);
  EXPECT_THAT(refused, IsRefused(1, "nothing fits the cap of 16384 bytes for 65536,fp32,c2c,cluster"));
  EXPECT_THAT(refused.err, testing::Not(HasSubstr("convolution")));
}

TEST_F(NewKinds, ResultsSurviveADumpAndReachTheCompiler) {
  std::string source = "#include <fftune/fft.hpp>\nusing namespace fftune;\n";
  const std::vector<Flags> sweeps{{{"sizes", "1024"}, {"convolution", "true"}, {"output_length", "300"}},
                                  {{"sizes", "16384"}, {"cluster", "true"}},
                                  {{"sizes", "16384"}, {"cluster", "true"}, {"convolution", "true"}},
                                  {{"sizes", "40960"}, {"cluster", "true"}, {"type", "c2r"}, {"real_mode", "folded"}}};
  std::vector<Problem> problems;
  for (const Flags& flags : sweeps) problems.push_back(plan::without_lengths(sweep(flags).problem));
  ASSERT_THAT(fftune_alone("export --db test.db --out all.jsonl"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("merge all.jsonl --db test.db").out, HasSubstr(" 0 new"));
  ASSERT_THAT(fftune_alone("merge all.jsonl"), ExitsWith(0));
  ASSERT_THAT(fftune_alone("emit --out out"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("report --out report.html"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("diff out fftune.db"), ExitsWith(0));
  for (const Problem& problem : problems) {
    const Json selected = fftune_alone("explain --json --records out " + describe(problem)).json()["selected"];
    EXPECT_EQ(selected["basis"], "measured");
    EXPECT_NE(selected["id"], plan::encode(plan::select({problem}).plan)) << "the planner would choose it too";
    source +=
        fmt::format("static_assert({}::implementation_id == {});\n", cpp_description({problem}), selected["id"].dump());
  }
  write("traits.cpp", source);
  EXPECT_THAT(run({HOST_COMPILER, "-std=c++17", "-fsyntax-only", "-Iout", kLibraryInclude, "traits.cpp"}),
              ExitsWith(0));
}

TEST_F(NewKinds, TheirKernelsCompile) {
  const std::unique_ptr<Library> library = native::open_library();
  Workers workers(default_worker_options(1));
  for (const auto& [words, workload] :
       {std::pair("24,half,convolution,in=5,ept=4", "conv"), std::pair("16384,cluster,ept=8", "stream"),
        std::pair("8192,fp64,cluster,convolution,out=100,ept=8", "bounded_conv")}) {
    plan::Config config = parse_config(words).config;
    config.problem.sm = 900;
    const Candidate candidate{native_implementation(config.problem, plan::select(config).plan),
                              plan::ffts_per_block(config)};
    const ProgramWriter writer(*library, {parse<Workload>(workload)}, Purpose::compile_only);
    const Reply reply = workers.call(writer.builds(config.problem, {candidate}).at(0).program);
    EXPECT_TRUE(std::holds_alternative<Binary>(reply)) << std::get<CompileFailure>(reply).log;
  }
}

TEST_F(NewKinds, TheReferenceTakesAndGivesOnlyTheLengths) {
  const Dft unchanged = [](Complexes&, unsigned, fft_direction) {};
  const WorkloadData data(parse_config("8,fp64,convolution,in=2,out=3").config.problem, Workload::conv, unchanged);
  EXPECT_EQ(data.input_row_bytes(), 2 * 16);
  EXPECT_EQ(data.filter().size(), 8 * 16);
  EXPECT_EQ(data.output_row_bytes(), 3 * 16);
  EXPECT_EQ(transform(parse_config("8,r2c,folded,in=3,out=4").config.problem, {1, 2, 3, 9}, unchanged),
            (Numbers{1, 0, 2, 0, 3, 0, 0, 0}));
}

}  // namespace
}  // namespace fftune::tool::test
