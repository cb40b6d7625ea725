#include "runtime/cache.hpp"

#include <elf.h>

#include "pool/cache_folder.hpp"
#include "support/sweep_sandbox.hpp"
#include "system/toolkit.hpp"

namespace fftune::tool {
namespace {

class CubinCache : public SweepSandbox {
 protected:
  const Program program_{{"source", {"-O3"}}, {"kernel"}};
  const std::string cubin_ = std::string(sizeof(Elf64_Ehdr), '\0');
  const Cache cache_{path("cache"), {"compiler 1"}};
  const Binary kept_ = cache_.keep(program_, cubin_, {{"symbol", 40}}, {});
};

TEST_F(CubinCache, GivesBackWhatItKept) {
  const Binary found = cache_.find(program_).value();
  EXPECT_EQ(read_file(found.cubin, 1000), cubin_);
  EXPECT_EQ(found.kernels.at(0).registers, 40);
}

TEST_F(CubinCache, MissesIfTheSourceOptionsHeadersOrCompilerDiffer) {
  EXPECT_FALSE(cache_.find({{"other", {"-O3"}}, {"kernel"}}));
  EXPECT_FALSE(cache_.find({{"source", {"-O2"}}, {"kernel"}}));
  EXPECT_FALSE(cache_.find({.device = program_.device, .kernels = program_.kernels, .headers_hash = 1}));
  EXPECT_FALSE(Cache(path("cache"), {"compiler 2"}).find(program_));
}

TEST_F(CubinCache, MissesIfTheCubinIsDamaged) {
  replace_file(kept_.cubin, cubin_ + "x");
  EXPECT_FALSE(cache_.find(program_));
  EXPECT_FALSE(is_cached(kept_.cubin));
}

TEST_F(CubinCache, MissesIfAFigureInTheEntryIsDamaged) {
  for (const fs::path& file : fs::directory_iterator(path("cache"))) {
    write(file, test::replaced(read(file), ",40,", ",41,"));
  }
  EXPECT_FALSE(cache_.find(program_));
}

TEST_F(CubinCache, MissesIfALibraryIsDamaged) {
  const Program program{.workspace_maker = Unit{"host source"}};
  const fs::path library = cache_.keep_library(program, "library", {}).workspace_maker.value();
  EXPECT_EQ(cache_.find_library(program).value().workspace_maker, library);
  replace_file(library, "librarx");
  EXPECT_FALSE(cache_.find_library(program));
}

TEST_F(CubinCache, TrimmingRemovesWhatWasUsedLongestAgoAndOnlyItsOwn) {
  const Program other{{"other"}};
  cache_.keep(other, cubin_ + "other", {}, {});
  write("cache/notes.txt", "mine");
  write("cache/.fftune-abandoned.tmp", "half");
  for (const fs::path& file : fs::directory_iterator(path("cache"))) {
    last_write_time(file, fs::file_time_type::clock::now() - std::chrono::hours(2));
  }
  ASSERT_TRUE(cache_.find(program_));
  trim_cache(path("cache"), 2 * 4096, std::chrono::seconds(0));
  EXPECT_FALSE(cache_.find(other));
  EXPECT_FALSE(exists(path("cache/.fftune-abandoned.tmp")));
  trim_cache(path("cache"), 0, std::chrono::hours(1));
  EXPECT_TRUE(cache_.find(program_));
  EXPECT_TRUE(exists(path("cache/notes.txt")));
}

class CacheOfASweep : public SweepSandbox {
 protected:
  test::Outcome compile_only(const std::string& limit, const std::string& database,
                             const fs::path& nvrtc = nvrtc_library().file()) const {
    return run({"env", "XDG_CACHE_HOME=.", "FFTUNE_CACHE_LIMIT=" + limit, "FFTUNE_NVRTC=" + nvrtc.string(),
                executable_folder() / "fftune", "sweep", "--sizes=2", "--workload=stream", "--sm=80", "--compile-only",
                "--no-shipped", "--json", "--db", database});
  }

  std::vector<fs::path> whole_cubins() const {
    std::vector<fs::path> files(fs::directory_iterator(path("fftune")), fs::directory_iterator{});
    std::erase_if(files, [](const fs::path& file) { return !is_cached(file); });
    return files;
  }
};

TEST_F(CacheOfASweep, IsRebuiltWhenDamagedAndHeldToItsLimit) {
  const Json problems = compile_only("1 GiB", "first.db").json()["problems"];
  const size_t cubins = whole_cubins().size();
  ASSERT_GT(cubins, 0);
  for (const fs::path& cubin : whole_cubins()) resize_file(cubin, 100);
  EXPECT_EQ(compile_only("1 GiB", "second.db").json()["problems"], problems);
  EXPECT_EQ(whole_cubins().size(), cubins);

  EXPECT_EQ(compile_only("0", "third.db").json()["problems"], problems);
  EXPECT_TRUE(fs::is_empty(path("fftune")));
  EXPECT_THAT(compile_only("plenty", "fourth.db"), test::IsRefused(2, "FFTUNE_CACHE_LIMIT"));
}

TEST_F(CacheOfASweep, ServesAnotherInstallOfTheSameNvrtc) {
  const auto count_files = [&](std::string_view extension) {
    return std::ranges::count(fs::directory_iterator(path("fftune")), fs::path(extension),
                              [](const fs::directory_entry& file) { return file.path().extension(); });
  };
  compile_only("1 GiB", "first.db");
  const auto entries = count_files(".entry");
  ASSERT_GT(entries, 0);
  const fs::path nvrtc = nvrtc_library().file();
  create_directory(path("elsewhere"));
  copy(nvrtc, path("elsewhere"));
  for (const fs::path& file : fs::directory_iterator(nvrtc.parent_path())) {
    if (file.filename().string().starts_with("libnvrtc-builtins"))
      create_symlink(file, path("elsewhere") / file.filename());
  }
  compile_only("1 GiB", "second.db", path("elsewhere") / nvrtc.filename());
  EXPECT_EQ(count_files(".release"), 2);
  EXPECT_EQ(count_files(".entry"), entries);
}

}  // namespace
}  // namespace fftune::tool
