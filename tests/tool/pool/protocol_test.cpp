#include "pool/protocol.hpp"

#include <gtest/gtest.h>

#include "pool/compiler_log.hpp"

namespace fftune::tool {
namespace {

TEST(Protocol, ARequestSurvivesAsOneLine) {
  const Launch launch{"a\n\"b\".cubin", "symbol", Workload::user, {{(1ULL << 53) - 1, 8, 4, 256}, 3}, 768};
  const UserSetup user{{BufferArgument{.name = "in", .count = 5}, ScalarArgument{.integer = ~0ULL}}, 1e-5, launch};
  const std::string line = to_line(Request(TimingRequest{{.size = 32, .sm = 900}, {launch}, user}));
  EXPECT_EQ(line.find('\n'), line.size() - 1);

  const auto request = std::get<TimingRequest>(parse_request(line));
  EXPECT_EQ(request.launches.at(0).cubin, launch.cubin);
  EXPECT_EQ(request.launches.at(0).candidate, launch.candidate);
  EXPECT_EQ(std::get<ScalarArgument>(request.user.value().arguments.at(1)).integer, ~0ULL);
}

TEST(Protocol, ALogNeedNotBeUtf8) {
  EXPECT_TRUE(std::get<CompileFailure>(parse_reply(to_line(Reply(CompileFailure{"caf\xE9"})))).log.starts_with("caf"));
}

TEST(CompilerLog, EachKernelGetsItsOwnFigures) {
  const std::string log =
      "ptxas info    : Compiling entry function 'first_two' for 'sm_90'\n"
      "ptxas         .     8 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\n"
      "ptxas info    : Used 40 registers, used 1 barriers\n"
      "ptxas info    : Compiling entry function 'first' for 'sm_90'\n"
      "ptxas         .     16 bytes stack frame, 12 bytes spill stores, 20 bytes spill loads\n"
      "ptxas info    : Used 255 registers, 328 bytes smem\n";
  EXPECT_EQ(read_resources(log, "first_two").registers, 40);
  EXPECT_EQ(read_resources(log, "first_two").static_shared_bytes, 0);
  EXPECT_EQ(read_resources(log, "first").spill_bytes, 12);
  EXPECT_EQ(read_resources(log, "first").static_shared_bytes, 328);
  EXPECT_THROW(read_resources(log, "third"), Error);
}

TEST(CompilerLog, TheFirstErrorIsPickedFromAmongWarnings) {
  const std::string warning = "errors/a.cu(1): warning #177-D: \"error\" is unused\n    float error;\n";
  EXPECT_EQ(first_error(warning + "a.cu(2): error: bad\n"), "a.cu(2): error: bad");
  EXPECT_EQ(first_error(warning + "ptxas error   : too much\n"), "ptxas error   : too much");
  EXPECT_EQ(first_error("a.cu(1): warning: unused\n\na.cu(2): error: bad\na.cu(3): error: worse\n"),
            "a.cu(2): error: bad");
}

}  // namespace
}  // namespace fftune::tool
