#include "support/sandbox.hpp"
#include "system/locations.hpp"

namespace fftune::tool::test {
namespace {

using Usage = Sandbox;

TEST_F(Usage, BadArgumentsGetOneLineThatNamesTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"explian 8192", "explian"},
      {"explain", "config is required"},
      {"explain 8192 --smem-cap 32X", "--smem-cap: expected bytes"},
      {"explain 8192 --workload stream,fast", "unknown workload 'fast'"},
      {"explain 8192 --workload stream,", "unknown workload ''"},
      {"sweep --dry-run --sizes 256,,1024", "--sizes: expected a whole number, not ''"},
      {"sweep --dry-run --sizes 64..2 --sizes 8", "reversed"},
      {"explain 8192 --workload user", "--kernel NAME"},
      {"explain 8192 --backend vkfft", "use one of native, cufftdx"},
      {"explain 8192 --cufftdx .", "needs --backend cufftdx"},
      {"explain 8192 --records .", "has no fftune_database.hpp.inc"},
      {"emit", "--out is required"},
      {"emit --out out --reorder", "needs --backend cufftdx"},
      {"merge absent.jsonl", "absent.jsonl does not exist"},
      {"diff absent other", "absent does not exist"},
  };
  for (const auto& [arguments, words] : cases) EXPECT_THAT(fftune_alone(arguments), IsRefused(2, words)) << arguments;
  EXPECT_TRUE(fs::is_empty(path("")));
}

TEST_F(Usage, ReadingCommandsNeverCreateADatabase) {
  for (const std::string command : {"explain 64", "emit --out out", "export"}) {
    EXPECT_THAT(fftune_alone(command + " --db absent.db"), IsRefused(2, "absent.db does not exist"));
  }
  EXPECT_THAT(fftune({"explain", "64"}), ExitsWith(0));
  EXPECT_TRUE(fs::is_empty(path("")));
}

TEST_F(Usage, AnInstalledCopyReadsTheMeasurementsBesideIt) {
  store(sample_sweep().rows, "source.db");
  write("prefix/share/fftune/db/measurements/test.jsonl", fftune_alone("export --db source.db").out);
  create_directories(path("prefix/share/fftune/kernels/include/fftune"));
  create_directories(path("prefix/bin"));
  fs::copy(executable_folder() / "fftune", path("prefix/bin"));
  EXPECT_EQ(run({"prefix/bin/fftune", "explain", "8192,sm=900", "--json"}).json()["device"], "Test GPU");
}

}  // namespace
}  // namespace fftune::tool::test
