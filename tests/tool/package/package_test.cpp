// Installs and packs the build that runs these tests. Nothing here builds the tool again.
#include "support/sweep_sandbox.hpp"

namespace fftune::tool::test {
namespace {

const fs::path kConsumer = SOURCE_FOLDER "/tests/tool/package/consumer";

class Package : public Sandbox {
 protected:
  /// Into "moved prefix", by way of another folder.
  void install() const {
    ASSERT_THAT(run({CMAKE_PROGRAM, "--install", executable_folder(), "--prefix", path("first")}), ExitsWith(0));
    fs::rename(path("first"), path("moved prefix"));
  }

  Outcome configure(std::vector<std::string> definitions) const {
    definitions.insert(definitions.begin(), {CMAKE_PROGRAM, "-S", kConsumer, "-B", "consumer",
                                             "-DMEASUREMENTS=" + path("fftune.db").string()});
    return run(definitions);
  }

  Outcome build(const std::string& target) const { return run({CMAKE_PROGRAM, "--build", "consumer", "-t", target}); }

  std::string built_selection(const std::string& target) const {
    EXPECT_THAT(build(target), ExitsWith(0));
    return run({"consumer/" + target}).out;
  }

  /// As the consumer prints it.
  std::string explained(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"explain", "8192,fpb=1,sm=900", "--json"});
    const Json selected = fftune(flags).json()["selected"];
    return selected["id"].dump() + " " + selected["shared_memory_size"].dump();
  }

  std::string shipped_selection() const { return explained({"--records", SOURCE_FOLDER "/generated"}); }
};

TEST_F(Package, AMovedInstallSweepsEmitsAndExplainsFromItsOwnFiles) {
  install();
  const std::string tool = "moved prefix/bin/fftune";
  ASSERT_THAT(run({tool, "sweep", "--sizes", "4", "--ept", "4", "--ffts-per-block", "32", "--compile-only", "--sm",
                   "800", "--emit", "out"}),
              ExitsWith(0));
  EXPECT_TRUE(exists(path("out/records/800/database_fp32_fwd.hpp.inc")));
  EXPECT_THAT(run({tool, "explain", "8192,sm=900", "--source"}).out,
              AllOf(HasSubstr("as it was timed"), HasSubstr("moved prefix/share"), Not(HasSubstr(SOURCE_FOLDER "/"))));
  EXPECT_EQ(read("moved prefix/share/bash-completion/completions/fftune"), fftune({"completion"}).out);
  ASSERT_THAT(run({HOST_COMPILER, "-std=c++17", "-Imoved prefix/include", kConsumer / "bytes.cpp"}), ExitsWith(0));
  EXPECT_EQ(run({"./a.out"}).out, shipped_selection());
}

TEST_F(Package, NewRecordsCostASweepNoCompile) {
  install();
  const auto cached_after_a_sweep = [&] {
    EXPECT_THAT(run({"env", "XDG_CACHE_HOME=" + path("cache").string(), "moved prefix/bin/fftune", "sweep", "--sizes",
                     "2", "--ffts-per-block", "32", "--compile-only", "--sm", "800"}),
                ExitsWith(0));
    return std::distance(fs::directory_iterator(path("cache/fftune")), {});
  };
  const auto before = cached_after_a_sweep();
  const fs::path index = "moved prefix/share/fftune/generated/fftune_database.hpp.inc";
  write(index, read(index) + "// changed\n");
  EXPECT_EQ(cached_after_a_sweep(), before);
}

TEST_F(Package, TheReportHasThePeersOfTheShippedBenchmarksIfThereAreAny) {
  install();
  const fs::path benchmarks = "moved prefix/share/fftune/db/benchmarks";
  const auto report = [&] {
    EXPECT_THAT(run({"moved prefix/bin/fftune", "report"}), ExitsWith(0));
    return read("report.html");
  };
  constexpr const char* kNoPeers = R"("peers":[])";
  EXPECT_EQ(report().find(kNoPeers) == std::string::npos, exists(path(benchmarks)));
  remove_all(path(benchmarks));
  EXPECT_NE(report().find(kNoPeers), std::string::npos);

  const Json comparison{{"problem", problem_json(kProblem)}, {"workload", "stream"}, {"cufft", {{"time_ns", 1}}}};
  write(benchmarks / "run.json", Json{{"device", "A GPU"}, {"comparisons", Json::array({comparison})}}.dump());
  write(benchmarks / "README.md", "Not a benchmark");
  EXPECT_NE(report().find(R"("peer":"cuFFT","gpu":"A GPU")"), std::string::npos);
}

TEST_F(Package, FindPackageGivesTheKernelsAndEmitsAgainWhenTheCapOrTheMeasurementsChange) {
  install();
  store(sample_sweep().rows);
  ASSERT_THAT(configure({"-DCMAKE_PREFIX_PATH=" + path("moved prefix").string(), "-DCAP=64K"}), ExitsWith(0));
  EXPECT_EQ(built_selection("shipped"), shipped_selection());
  EXPECT_THAT(built_selection("capped"), ::testing::EndsWith(" 65536"));

  ASSERT_THAT(configure({"-DCAP=32 KiB"}), ExitsWith(0));
  EXPECT_EQ(built_selection("capped"), explained({"--no-shipped", "--smem-cap", "32K"}));
  EXPECT_THAT(build("capped").out, Not(HasSubstr("Emitting")));

  Samples faster;
  const Candidate winner = faster.time(64, 8 * kKiB, 90);
  store(faster.rows);
  EXPECT_THAT(built_selection("capped"), ::testing::StartsWith(std::to_string(winner.implementation.id)));

  ASSERT_THAT(configure({"-DCAP=64"}), ExitsWith(0));
  const Outcome refused = build("capped");
  EXPECT_THAT(refused, Not(ExitsWith(0)));
  EXPECT_THAT(refused.out + refused.err, HasSubstr("nothing fits the cap of 64 bytes"));
  EXPECT_THAT(configure({"-DCAP="}).err, HasSubstr("need a value"));
}

TEST_F(Package, FetchContentLooksForNoneOfTheToolsDependencies) {
  ASSERT_THAT(run({"sh", "-c", R"(git init -q -b main origin && cd "$0" &&
                     cp -r CMakeLists.txt README.md cmake db generated kernels "$OLDPWD/origin" && cd "$OLDPWD/origin" &&
                     git add . && git -c user.name=test -c user.email=test commit -qm test)",
                   SOURCE_FOLDER}),
              ExitsWith(0));
  store(sample_sweep().rows);
  ASSERT_THAT(configure({"-DFFTUNE_URL=file://" + path("origin").string(), "-DCAP=16K",
                         "-DFFTUNE_EXECUTABLE=" + (executable_folder() / "fftune").string()}),
              ExitsWith(0));
  EXPECT_THAT(read("consumer/CMakeCache.txt"), Not(::testing::ContainsRegex("CUDAToolkit|CLI11|SQLite|fmt_DIR")));
  EXPECT_EQ(built_selection("shipped"), shipped_selection());
  EXPECT_EQ(built_selection("capped"), explained({"--no-shipped", "--smem-cap", "16K"}));
}

TEST_F(Package, CPackWritesAnArchiveThatRuns) {
  if (exists(executable_folder() / "cuda")) GTEST_SKIP() << "it would compress the whole toolkit";
  ASSERT_THAT(run({CPACK_PROGRAM, "--config", executable_folder() / "CPackConfig.cmake", "-G", "TGZ", "-B", path("")}),
              ExitsWith(0));
  EXPECT_THAT(run({"sh", "-c", "tar xf fftune-*.tar.gz --strip-components 1 && bin/fftune explain 8192,sm=900"}).out,
              HasSubstr("measured on"));
}

}  // namespace
}  // namespace fftune::tool::test
