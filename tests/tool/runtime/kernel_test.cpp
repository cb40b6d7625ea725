// Against the stand-in driver.
#include "runtime/kernel.hpp"

#include <fftune/host/workspace_tables.hpp>
#include <fftune/plan/select.hpp>

#include "runtime/context.hpp"
#include "runtime/workspaces.hpp"
#include "support/sweep_sandbox.hpp"
#include "system/shared_library.hpp"

namespace fftune::tool::gpu {
namespace {

class Launching : public test::Sandbox {
 protected:
  ~Launching() override {
    for (const char* name : {"FAKE_CLUSTER", "FAKE_CAPTURE", "FAKE_VERSION"}) unsetenv(name);
  }

  Kernel kernel(const LaunchShape& shape) const {
    write("any.cubin", "");
    return {Module(path("any.cubin")).function("any"), shape};
  }

  const SharedLibrary driver_{{executable_folder() / "stand-ins/libcuda.so.1"}};
  const CurrentContext context_{VisibleGpu(0).retain_context()};
};

TEST_F(Launching, OptsInToMuchSharedMemoryAndToALargeCluster) {
  const auto take_launches = reinterpret_cast<const char* (*)(size_t)>(driver_.address("fake_take_launches"));
  take_launches(1);
  std::uint64_t value = 7;
  std::array<void*, 1> parameters{&value};
  kernel({.block = {32, 2, 1}, .cluster = {16, 1, 1}, .shared_bytes = 100'000}).launch({48, 1, 1}, parameters);
  EXPECT_EQ(Json::parse(take_launches(0)), Json::parse(R"({"device": 0, "stream": 0, "grid": [48, 1, 1],
    "block": [32, 2, 1], "cluster": 16, "shared_bytes": 100000, "parameters": [7]})"));
}

TEST_F(Launching, SaysWhyTheGpuCannotHoldAClusterOrABlock) {
  setenv("FAKE_CLUSTER", "4", 1);
  EXPECT_NO_THROW(kernel({.cluster = {2, 2, 1}}));
  EXPECT_TRUE(fails_with(ExitCode::no, {"cluster of 8 blocks", "MIG"}, [&] { kernel({.cluster = {8, 1, 1}}); }));
  EXPECT_TRUE(fails_with(ExitCode::no, {"cluster of 16", "portable"}, [&] { kernel({.cluster = {16, 1, 1}}); }));
  EXPECT_TRUE(fails_with(ExitCode::no, {"300000 bytes"}, [&] { kernel({.shared_bytes = 300'000}); }));
  EXPECT_TRUE(fails_with(ExitCode::no, {"2048 threads"}, [&] { kernel({.block = {1024, 2, 1}}); }));
}

TEST_F(Launching, MakesAWorkspaceWhileAStreamIsCaptured) {
  const Problem prime{.size = 1019, .sm = 900};
  const plan::Plan plan = plan::select({prime}).plan;
  setenv("FAKE_CAPTURE", "1", 1);
  const OutsideCapture outside;
  const Workspaces made({.problem = prime, .plan = native_implementation(prime, plan).id});
  const unsigned char* tables = nullptr;
  std::memcpy(&tables, made.parameter(fft_direction::inverse).data(), sizeof tables);
  const std::vector<unsigned char> expected = host::workspace_tables(prime, plan);
  ASSERT_FALSE(expected.empty());
  EXPECT_EQ(std::vector(tables, tables + expected.size()), expected);
}

TEST_F(Launching, BlamesTheMachineForAllThatAKernelCannotCause) {
  // Of MPS, of NVLink, of ECC, of a licence, of memory, unknown, and one that no driver has yet.
  for (const int code : {805, 808, 809, 810, 220, 226, 214, 102, 2, 999, 998})
    EXPECT_TRUE(fails_with(ExitCode::environment, {"the GPU failed"}, [&] { check(static_cast<CUresult>(code)); }));
  for (const CUresult code : {CUDA_ERROR_ILLEGAL_ADDRESS, CUDA_ERROR_ASSERT, CUDA_ERROR_LAUNCH_FAILED})
    EXPECT_THROW(check(code), KernelFault);
}

TEST_F(Launching, NamesADriverThatIsOlderThanTheCompiler) {
  setenv("FAKE_VERSION", "11080", 1);
  EXPECT_TRUE(fails_with(ExitCode::environment, {"driver is for CUDA 11.8"}, [] { VisibleGpu(0).retain_context(); }));
}

}  // namespace
}  // namespace fftune::tool::gpu
