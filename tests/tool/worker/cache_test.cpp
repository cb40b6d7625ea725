#include "worker/cache.hpp"

#include <elf.h>

#include "support/sweep_sandbox.hpp"

namespace fftune::tool {
namespace {

class CubinCache : public SweepSandbox {
 protected:
  const Program program_{{"source", {"-O3"}}, {"kernel"}};
  const std::string cubin_ = std::string(sizeof(Elf64_Ehdr), '\0');
  const Cache cache_{path("cache"), {"compiler 1"}};
  const Binary kept_ = cache_.keep(program_, cubin_, {{"symbol", 40}});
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
}

}  // namespace
}  // namespace fftune::tool
