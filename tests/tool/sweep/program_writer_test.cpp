#include "sweep/program_writer.hpp"
#include "backends/native/backend.hpp"
#include "support/sweep_sandbox.hpp"

namespace fftune::tool {
namespace {

Program first_program(const Scope& scope, const std::vector<Workload>& workloads) {
  const std::unique_ptr<Library> library = native::open_library();
  const ProgramWriter writer(*library, workloads, Purpose::compile_only);
  return writer.builds(scope.problem, library->space(scope)->opening()).at(0).program;
}

TEST(Programs, EveryWorkloadCompilesForEveryKindOfProblem) {
  using enum fft_direction;
  const Problem problems[] = {
      {24, Precision::fp16, fft_type::r2c, forward, complex_layout::natural, real_mode::normal, 900},
      {24, Precision::fp32, fft_type::c2r, inverse, complex_layout::packed, real_mode::folded, 900},
      {43, Precision::fp64, fft_type::c2c, inverse, complex_layout::natural, real_mode::normal, 800}};
  Workers workers(default_worker_options(1));
  for (const Problem& problem : problems) {
    const Reply reply = workers.call(
        first_program({problem, {4}}, {Workload::stream, Workload::conv, Workload::resident, Workload::transpose}));
    ASSERT_TRUE(std::holds_alternative<Binary>(reply)) << std::get<CompileFailure>(reply).log;
    EXPECT_EQ(std::get<Binary>(reply).kernels.size(), 4);
  }
}

TEST(Programs, TheHashOfACubinFollowsItsCodeAndNotItsComments) {
  const auto hash = [](const Program& program) {
    return std::get<Binary>(Workers(default_worker_options(1)).call(program)).hash;
  };
  const Program program = first_program({{.size = 64, .sm = 900}, {8}}, {Workload::stream});
  Program commented = program;
  commented.device.source.insert(0, "// a remark\n");
  EXPECT_EQ(hash(commented), hash(program));
  EXPECT_NE(
      hash(first_program({{.size = 64, .direction = fft_direction::inverse, .sm = 900}, {8}}, {Workload::stream})),
      hash(program));
}

}  // namespace
}  // namespace fftune::tool
