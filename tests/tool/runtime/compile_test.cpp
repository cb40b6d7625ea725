#include "runtime/compile.hpp"

#include <future>

#include "support/sweep_sandbox.hpp"
#include "system/hash.hpp"

namespace fftune::tool {
namespace {

class Compiling : public test::Sandbox {
 protected:
  Compiling() {
    write("late/outer one.h", "#include <inner.h>\n");
    write("late/inner.h", kInner);
    write("late/unread.h", "");
    create_directory(path("early"));
  }

  Binary binary() const { return std::get<Binary>(compile(program_)); }

  static constexpr std::string_view kInner = "constexpr int kValue = 1;\n";
  const Program program_{{"#define HEADER \"outer one.h\"\n#include HEADER\n#include <handed.h>\n"
                          "#if 0\n#include <unread.h>\n#endif\n"
                          "__global__ void kernel(int* out) { *out = kValue; }\n",
                          {"-arch=sm_80", "-I" + path("early").string(), "-I" + path("late").string()},
                          {{"handed.h", "\n"}}},
                         {"kernel"}};
};

TEST_F(Compiling, ListsTheFilesThatWereReadWhetherCachedOrNot) {
  const std::vector<FileRead> files{{path("late/inner.h"), hash_of(kInner)},
                                    {path("late/outer one.h"), hash_of("#include <inner.h>\n")}};
  const Binary first = binary();
  EXPECT_EQ(first.files, files);
  create_hard_link(first.cubin, path("first.cubin"));
  EXPECT_EQ(binary().files, files);
  EXPECT_TRUE(equivalent(first.cubin, path("first.cubin"))) << "it was compiled again";
}

TEST_F(Compiling, SeesAnEditThatKeepsTheSizeAndTheTimeOfAHeader) {
  const std::uint64_t before = binary().hash;
  const fs::file_time_type time = last_write_time(path("late/inner.h"));
  std::ofstream(path("late/inner.h")) << "constexpr int kValue = 2;\n";
  last_write_time(path("late/inner.h"), time);
  EXPECT_NE(binary().hash, before);
}

TEST_F(Compiling, FailsWithTheFilesReadOnceAHeaderIsNonsenseOrGone) {
  binary();
  write("late/inner.h", "nonsense");
  EXPECT_THAT(std::get<CompileFailure>(compile(program_)).files,
              testing::Contains(FileRead{path("late/inner.h"), hash_of("nonsense")}));
  remove(path("late/inner.h"));
  EXPECT_EQ(std::get<CompileFailure>(compile(program_)).files.size(), 1);
}

TEST_F(Compiling, SeesANewHeaderThatHidesTheOld) {
  const std::uint64_t before = binary().hash;
  write("early/inner.h", "constexpr int kValue = 3;\n");
  EXPECT_NE(binary().hash, before);
}

TEST_F(Compiling, GivesThreadsThatRaceTheSameCodeAndFiles) {
  std::array<std::future<Binary>, 4> racers;
  for (auto& racer : racers) racer = std::async(std::launch::async, [this] { return binary(); });
  for (auto& racer : racers) {
    const Binary theirs = racer.get();
    EXPECT_EQ(theirs.hash, binary().hash);
    EXPECT_EQ(theirs.files.size(), 2);
  }
}

TEST_F(Compiling, BuildsAWorkspaceMakerAgainAfterItsHeaderChanges) {
  Program program = program_;
  program.workspace_maker = Unit{"#include <host only.h>\n", program_.device.options};
  write("late/host only.h", "int value = 1;\n");
  EXPECT_TRUE(std::get<Binary>(compile(program)).workspace_maker);
  write("late/host only.h", "#error edited\n");
  EXPECT_THAT(std::get<CompileFailure>(compile(program)).log, test::HasSubstr("edited"));
}

}  // namespace
}  // namespace fftune::tool
