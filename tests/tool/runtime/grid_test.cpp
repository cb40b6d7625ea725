// With NVRTC, and against the stand-in driver.
#include "runtime/grid.hpp"

#include "backends/backend.hpp"
#include "model/config_parser.hpp"
#include "runtime/compile.hpp"
#include "runtime/context.hpp"
#include "runtime/nvrtc.hpp"
#include "support/sweep_sandbox.hpp"
#include "system/shared_library.hpp"
#include "workloads/grid_program.hpp"
#include "workloads/grid_task.hpp"
#include "workloads/kernels.hpp"

namespace fftune::tool::gpu {
namespace {

class GridRuntime : public test::Sandbox {
 protected:
  PinnedSchedule planned(std::string_view words) const {
    plan::Config config = parse_config(words).config;
    config.problem.sm = kDefaultSm;
    return backend_of(kOwnBackend).open({})->emitted_grids(path("no records"))->select(config).pinned();
  }

  static testing::AssertionResult compiles(const Program& program) {
    const Compiled compiled = compile(program);
    const auto* failure = std::get_if<CompileFailure>(&compiled);
    return failure == nullptr ? testing::AssertionSuccess() : testing::AssertionFailure() << failure->log;
  }

  std::vector<Json> take_launches(size_t parameters) const {
    std::istringstream text(
        reinterpret_cast<const char* (*)(size_t)>(driver_.address("fake_take_launches"))(parameters));
    std::vector<Json> launches;
    for (std::string line; std::getline(text, line);) launches.push_back(Json::parse(line));
    return launches;
  }

  const SharedLibrary driver_{{executable_folder() / "stand-ins/libcuda.so.1"}};
  const CurrentContext context_{VisibleGpu(0).retain_context()};
};

TEST_F(GridRuntime, DenseProgramsCompile) {
  for (const char* words : {"37x12,r2c,convolution,grid", "6,dct3,fp64,columns,grid"})
    EXPECT_TRUE(compiles(dense_grid_program(planned(words)))) << words;
}

TEST_F(GridRuntime, TheWorkersOwnProgramsCompile) {
  const Problem problem = planned("8x8,r2c,convolution,columns,grid").problem;
  for (const Precision precision : {Precision::fp32, Precision::fp64})
    EXPECT_TRUE(compiles(grid_data_program(precision, kDefaultSm)));
  EXPECT_TRUE(compiles(product_program(problem, 16)));
  EXPECT_FALSE(lto_ir_of(callback_program(problem, 16)).empty());
}

TEST_F(GridRuntime, LaunchesAnyBatchOnTheCallersStreamOrNothing) {
  const PinnedSchedule pinned = planned("512x1024,grid");
  write("any.cubin", "");
  const Module module(path("any.cubin"));
  const GridKernels kernels(module, std::vector<std::string>{"chain"}, pinned);
  std::uint64_t pointer = 7;
  const std::array<void*, 1> parameters{&pointer};
  const auto call = [&](std::uint64_t batch, size_t missing) {
    kernels.launch({batch, 4096, kernels.temp_bytes(batch) - missing, 0, std::bit_cast<CUstream>(std::uint64_t{5})},
                   parameters);
    return take_launches(2);
  };
  take_launches(2);
  const std::vector<Json> apart = call(1, 0);
  ASSERT_EQ(apart.size(), 2) << "one transform has nothing to overlap";
  EXPECT_TRUE(!apart[0].contains("early") && apart[1].contains("early"));
  const std::vector<Json> chained = call(100, 0);
  ASSERT_EQ(chained.size(), 1);
  EXPECT_EQ(chained[0]["stream"], 5);
  EXPECT_EQ(chained[0]["parameters"], (Json{7, 100}));
  EXPECT_EQ(chained[0]["shared_bytes"], unpin(pinned).most_shared_bytes());

  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"temporary storage"}, [&] { call(100, 1); }));
  EXPECT_TRUE(fails_with(ExitCode::bad_input, {"too large"}, [&] { call(1ULL << 40, 0); }));
  EXPECT_TRUE(call(0, 0).empty());
}

}  // namespace
}  // namespace fftune::tool::gpu
