// With the fake worker, which evaluates no expression.
#include "rank/rankings.hpp"
#include "support/fake_times.hpp"
#include "support/sweep_sandbox.hpp"
#include "support/user_kernel.hpp"

namespace fftune::tool {
namespace {

using test::AllOf;
using test::ExitsWith;
using test::HasSubstr;

class VariantSweeps : public SweepSandbox {
 protected:
  void SetUp() override {
    json["ffts"]["First"] = {{"size", 16}, {"ept", {4, 8}}, {"ffts_per_block", 128}};
    json["ffts"]["Second"] = "2,ept=2,fpb=32";
  }

  Flags with_kernel(Flags flags = {}) const {
    write("pair.cu", source);
    flags["kernel"] = written_file("pair.json", json.dump());
    return flags;
  }

  static std::int64_t tile_of(const Ranked& ranked) {
    return std::get<std::int64_t>(ranked.variant->parameters.at(0).value);
  }

  Json json = pair_kernel_json();
  std::string source = kPairSource;
};

TEST_F(VariantSweeps, FindTheBestFftAndValueTogetherAndASecondAddsNothing) {
  const ProblemSummary summary = sweep(with_kernel());
  const Ranked& winner = summary.winner.value();
  EXPECT_EQ(tile_of(winner), kFakeBestTile);
  EXPECT_EQ(winner.variant->ffts.at(0).candidate.implementation.elements_per_thread, kFakeBestElements);
  EXPECT_EQ(winner.variant->launch.value().threads(), 32);
  EXPECT_EQ(tile_of(summary.untuned.value()), 1);
  EXPECT_EQ(summary.coverage.value().tried, summary.candidates);
  EXPECT_EQ(std::ranges::count(stored(), candidate_key(winner), candidate_key<Measurement>), 5);
  EXPECT_EQ(sweep(with_kernel()).new_results, 0);
}

TEST_F(VariantSweeps, AllOfABlocksSharedMemoryCountsTowardTheCapAndTheSmsLimit) {
  json["parameters"]["TILE"] = {300, 2, 4};
  EXPECT_EQ(tile_of(sweep(with_kernel({{"smem_cap", "3K"}})).winner.value()), 2);
  const std::vector<Measurement> rows = stored();
  EXPECT_EQ(rows.at(0).status, Status::pruned);
  EXPECT_THAT(rows.at(0).message, HasSubstr("307200"));
}

TEST_F(VariantSweeps, FailuresRuleOutOnlyTheirVariantsAndALostCubinIsBuiltAgain) {
  json["ffts"]["First"]["ept"] = {2, 4, 8};
  const unsigned start =
      sweep(with_kernel({{"db", path("other.db")}})).untuned.value().candidate.implementation.elements_per_thread;
  const std::string failing = start == 8 ? "4" : "8";
  const ProblemSummary summary = sweep(with_kernel(), fake_workers({"wrong=" + failing, "evict=7"}));
  EXPECT_GT(summary.failed, 0);
  EXPECT_NE(fmt::to_string(summary.winner.value().candidate.implementation.elements_per_thread), failing);
  EXPECT_EQ(sweep(with_kernel({{"retry_failed", "true"}})).failed, 0);
}

TEST_F(VariantSweeps, ALaunchThatTheDeviceRefusedIsNoFailureAndEachSweepAsksAgain) {
  const unsigned start =
      sweep(with_kernel({{"db", path("other.db")}})).untuned.value().candidate.implementation.elements_per_thread;
  const WorkerOptions small_device = fake_workers({start == 4 ? "refused=8" : "refused=4"});
  EXPECT_EQ(sweep(with_kernel(), small_device).failed, 0);
  const size_t refused = count_status(stored(), Status::pruned);
  ASSERT_GT(refused, 0);
  EXPECT_EQ(sweep(with_kernel(), small_device).new_results, 0);
  EXPECT_GE(sweep(with_kernel()).new_results, refused);
}

TEST_F(VariantSweeps, TheFastestMeasuredOfEachEptIsAmongTheCandidatesWhateverTheBlock) {
  json["ffts"]["First"] = {{"size", 128}, {"ffts_per_block", 24}};
  const Opening opening = list_openings(settings(with_kernel({{"no_shipped", "false"}})), fake_workers()).at(0);
  const Catalog shipped(CatalogOptions{.database = std::nullopt});
  std::set<unsigned> epts;
  for (const Ranked& ranked : rank_problem(shipped.read(size_group_of(opening.problem)), opening.problem, {})) {
    const Implementation& implementation = ranked.candidate.implementation;
    if (implementation.threads_per_fft > 32 || !epts.insert(implementation.elements_per_thread).second) continue;
    EXPECT_THAT(opening.candidates, testing::Contains(Candidate{implementation, 24})) << implementation.id;
  }
  EXPECT_GT(epts.size(), 1);
}

TEST_F(VariantSweeps, AWrongReferenceStopsTheSweep) {
  write("out.bin", std::string(512, '\1'));
  json["arguments"][1]["expected"] = "out.bin";
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"does not give the expected output", "TILE=1"},
                         [&] { sweep(with_kernel(), fake_workers({"wrong_in=user"})); }));
  json["arguments"][1].erase("expected");
  EXPECT_TRUE(fails_with(ExitCode::no, {"should be the reference"},
                         [&] { sweep(with_kernel(), fake_workers({"wrong_in=conv"})); }));
}

TEST_F(VariantSweeps, ABudgetEndsCompilesThatWouldOutlastIt) {
  json["ffts"]["First"]["ept"] = {4, 16};
  const unsigned start =
      sweep(with_kernel({{"db", path("other.db")}})).untuned.value().candidate.implementation.elements_per_thread;
  const WorkerOptions workers = fake_workers({start == 4 ? "slow_source=16" : "slow_source=4"});
  const ProblemSummary summary = sweep(with_kernel({{"budget", "1s"}}), workers);
  EXPECT_TRUE(summary.winner);
  EXPECT_LT(summary.coverage.value().tried, summary.coverage->variants);
}

TEST_F(VariantSweeps, OneThatOnlyCompilesEndsAfterItsFewVariantsWhateverItsBudget) {
  json["ffts"]["First"] = 64;
  const ProblemSummary summary = sweep(with_kernel({{"compile_only", "true"}, {"sm", "900"}, {"budget", "1h"}}));
  EXPECT_EQ(summary.coverage.value().tried, 16);
  EXPECT_GT(summary.coverage->variants, 16);
}

TEST_F(VariantSweeps, AfterAnEditOnlyOtherCodeIsTimedAgain) {
  const ProblemSummary first = sweep(with_kernel());
  const unsigned of_reference = first.untuned.value().candidate.implementation.elements_per_thread;
  source += "// a remark";
  const ProblemSummary commented = sweep(with_kernel());
  EXPECT_EQ(commented.new_results, 0);
  EXPECT_EQ(commented.coverage.value().tried, first.coverage.value().tried);
  EXPECT_THAT(fftune_alone("emit --db test.db --kernel pair.json --out out --strict"), ExitsWith(0));

  source += "\nint edited;";
  const size_t partly =
      sweep(with_kernel(), fake_workers({of_reference == 4 ? "other_code=8" : "other_code=4"})).new_results;
  EXPECT_GT(partly, 0);
  EXPECT_LT(partly, first.new_results);
  // The outputs of all were judged by the reference's.
  source += "\nint again;";
  EXPECT_EQ(sweep(with_kernel(), fake_workers({fmt::format("other_code={}", of_reference)})).new_results,
            first.new_results);
}

TEST_F(VariantSweeps, OtherDataAreTimedAgainAndAReturnToTheFirstGoesByTheKernelsName) {
  const size_t first = sweep(with_kernel()).new_results;
  json["arguments"][2]["value"] = 8;
  EXPECT_EQ(sweep(with_kernel()).new_results, first);
  json["arguments"][2]["value"] = 16;
  EXPECT_EQ(sweep(with_kernel()).new_results, 1);
  EXPECT_THAT(fftune_alone("emit --db test.db --kernel app::pair --out out --strict"), ExitsWith(0));
}

TEST_F(VariantSweeps, AnEditDuringTheSweepStopsIt) {
  EXPECT_TRUE(fails_with(ExitCode::environment, {"pair.cu has changed"},
                         [&] { sweep(with_kernel(), fake_workers({"edited=" + path("pair.cu").string()})); }));
  EXPECT_THAT(stored(), test::IsEmpty());
}

TEST_F(VariantSweeps, EachGpuTakesOneSizeAtATime) {
  json["ffts"]["First"]["size"] = {16, 32, 8};
  const WorkerOptions workers = fake_workers({"gpus=2", "log=" + path("log").string()});
  EXPECT_EQ(run_sweep(settings(with_kernel({{"devices", "all"}})), workers).problems.size(), 3);
  std::map<unsigned, std::vector<unsigned>> sizes;
  std::ifstream log(path("log"));
  for (unsigned gpu = 0, size = 0, worker = 0; log >> gpu >> size >> worker;) {
    // Size 2 is the other FFT's, which is verified by itself.
    if (size != 2 && (sizes[gpu].empty() || sizes[gpu].back() != size)) sizes[gpu].push_back(size);
  }
  EXPECT_THAT(sizes[0], test::ElementsAre(16, 8));
  EXPECT_THAT(sizes[1], test::ElementsAre(32));
}

TEST_F(VariantSweeps, TheFastestAlternativeWinsAndGoesByTheProblemOfTheFirst) {
  json["ffts"]["First"] = {{"one_of", {"30,r2c,ept=5,fpb=32", "32,r2c,ept=4,fpb=32", "32,r2c,folded,ept=8,fpb=64"}}};
  json["ffts"]["Back"] = {{"inverse_of", "First"}};
  const ProblemSummary summary = sweep(with_kernel());
  EXPECT_EQ(describe(summary.problem), "30,fp32,r2c,sm=900");
  EXPECT_EQ(summary.untuned.value().variant->ffts.at(0).problem, summary.problem);
  EXPECT_EQ(summary.failed, 0);
  EXPECT_EQ(sweep(with_kernel()).new_results, 0);

  ASSERT_THAT(fftune_alone("export --db test.db --out all.jsonl"), ExitsWith(0));
  ASSERT_THAT(fftune_alone("merge all.jsonl"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("explain --kernel pair.json").out, HasSubstr("32,fp32,r2c,folded"));
  for (const char* command :
       {"explain --kernel pair.json --source", "report", "emit --kernel pair.json --out out", "diff out all.jsonl"})
    EXPECT_THAT(fftune_alone(command), ExitsWith(0)) << command;
  write("use.cpp", R"(#include "out/tuned_app_pair.hpp"
using Tuned = tuned_app_pair::Tuned<900, 30>;
static_assert(fftune::size_of<Tuned::First>::value == 32 && Tuned::Back::output_length == 16);
)");
  EXPECT_THAT(run({HOST_COMPILER, "-std=c++17", "-fsyntax-only", test::kLibraryInclude, "use.cpp"}), ExitsWith(0));
}

TEST_F(VariantSweeps, TheHeaderHoldsTheLaunchOfEachSizeAndRefusesOthers) {
  json["ffts"]["First"]["size"] = {16, 32};
  json["ffts"]["Back"] = {{"inverse_of", "First"}};
  ASSERT_EQ(run_sweep(settings(with_kernel()), fake_workers()).problems.size(), 2);
  ASSERT_THAT(fftune_alone("emit --db test.db --kernel app::pair --out out"), ExitsWith(0));
  const std::string program = R"(#include "out/tuned_app_pair.hpp"
namespace app { template <class First, class Second, unsigned TILE> constexpr unsigned pair = First::input_length + TILE; }
using Tuned = tuned_app_pair::Tuned<900, 32>;
static_assert(Tuned::TILE == 4 && Tuned::grid.x == 4 && Tuned::block.x == 32 && Tuned::shared_bytes == 4 * MARGIN);
static_assert(Tuned::Back::implementation_id == Tuned::First::implementation_id && Tuned::Second::input_length == 2);
static_assert(TUNED_APP_PAIR_KERNEL(tuned_app_pair::Tuned<900, 16>) == 20);
)";
  const Json selected = fftune_alone("explain 32 --db test.db --kernel pair.json --json").json()["selected"];
  write("use.cpp", program + fmt::format("static_assert({} == 36);\nauto x = tuned_app_pair::Tuned<800, 64>();\n",
                                         selected["kernel"].get<std::string>()));
  const std::string log = run({HOST_COMPILER, "-std=c++17", "-fsyntax-only", test::kLibraryInclude, "use.cpp"}).err;
  EXPECT_THAT(log, HasSubstr("not tuned for this SM and size"));
  EXPECT_EQ(log.find("error"), log.rfind("error")) << log;
}

TEST_F(VariantSweeps, EveryCommandShowsTheParametersAndADumpKeepsThem) {
  sweep(with_kernel());
  EXPECT_THAT(fftune_alone("explain --db test.db --kernel app::pair").out,
              AllOf(HasSubstr("TILE       4"), HasSubstr("per launch"), HasSubstr("constexpr auto TILE = 4;")));
  EXPECT_THAT(fftune_alone("explain --db test.db --kernel pair.json --source").out,
              HasSubstr("<<<dim3(4, 1, 1), dim3(32, 1, 1), 4096>>>"));
  ASSERT_THAT(fftune_alone("report --db test.db"), ExitsWith(0));
  EXPECT_THAT(read("report.html"), HasSubstr("TILE=4; First: EPT 8"));
  EXPECT_THAT(fftune_alone("export --db test.db --format csv").out, HasSubstr(R"(""TILE"":4)"));
  EXPECT_EQ(fftune_alone("export --db test.db --format t4")
                .json()["results"][0]["configuration"]["variant"]["parameters"]
                .size(),
            1);

  ASSERT_THAT(fftune_alone("export --db test.db --out old.jsonl"), ExitsWith(0));
  EXPECT_THAT(fftune_alone("merge old.jsonl --db test.db").out, HasSubstr(" 0 new"));
  json["parameters"]["TILE"] = {1};
  with_kernel();
  EXPECT_THAT(fftune_alone("diff old.jsonl test.db --kernel pair.json"), IsRefused(1, "run fftune sweep"));
  sweep(with_kernel());
  EXPECT_THAT(fftune_alone("diff old.jsonl test.db --kernel pair.json"),
              AllOf(ExitsWith(1), testing::Field(&test::Outcome::out, HasSubstr("TILE 4 -> 1"))));
}

TEST_F(VariantSweeps, AWinnerNamesItsGpuSoThatTheFlagPicksIt) {
  sweep(with_kernel());
  const Json gpu = fftune_alone("explain --db test.db --kernel pair.json --json").json()["selected"]["gpu"];
  sweep(with_kernel(), fake_workers({"odd_gpu=0"}));
  const test::Outcome picked = fftune({"explain", "--db", "test.db", "--kernel", "pair.json", "--json", "--gpu", gpu});
  EXPECT_EQ(picked.json()["device"], "Fake GPU");
}

TEST_F(VariantSweeps, ADumpCannotSmuggleCodeIntoTheHeader) {
  sweep(with_kernel());
  const std::string dump = fftune_alone("export --db test.db").out;
  for (const auto& [from, to] :
       {std::pair("TILE\\\":", "x;int y\\\":"), std::pair("TILE>", "TILE>;"), std::pair("1024\\\"", "/*\\\"")}) {
    write("bad.jsonl", test::replaced(dump, from, to));
    EXPECT_THAT(fftune_alone("merge bad.jsonl"), test::IsRefused(2, "bad.jsonl:1: ")) << to;
  }
  write("bad.jsonl", test::replaced(dump, "{\\\"expression", "expression"));
  EXPECT_THAT(fftune_alone("merge bad.jsonl"), test::IsRefused(2, "kernel_origin: not valid JSON"));
}

}  // namespace
}  // namespace fftune::tool
