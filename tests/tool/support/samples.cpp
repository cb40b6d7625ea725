#include "support/samples.hpp"

#include <fftune/plan/revision.hpp>
#include <fftune/plan/select.hpp>
#include <stdexcept>

namespace fftune::tool::test {

Run sample_run(unsigned sm, std::string_view gpu_name) {
  return {.started = 1000,
          .revision = plan::kKernelRevision,
          .compiler = "NVRTC 13.0",
          .gpu = Gpu{std::string(gpu_name), sm, 100},
          .driver = "580"};
}

Candidate planned_candidate(const Problem& problem, unsigned ept, unsigned most_bytes, unsigned ffts_per_block) {
  const plan::Selection selection =
      plan::select({problem, ept, {}, most_bytes * plan::implicit_batching(problem.precision)});
  if (selection.refusal) throw std::invalid_argument("the test asks for a plan that does not exist");
  return {native_implementation(problem, selection.plan), ffts_per_block};
}

Measurement untimed_row(const Problem& problem, const Candidate& candidate, Status status, const Run& run) {
  return {.run = std::make_shared<const Run>(run),
          .problem = problem,
          .candidate = candidate,
          .workload = run.kernel ? Workload::user : Workload::stream,
          .status = status,
          .cubin_hash = 0xfedcba9876543210,
          .resources = Resources{.registers = 64, .blocks_per_sm = 1}};
}

Measurement timed_row(const Problem& problem, const Candidate& candidate, Workload workload, double time_ns,
                      const Run& run) {
  Measurement row = untimed_row(problem, candidate, Status::ok, run);
  row.workload = workload;
  row.batch = 4096;
  row.time_ns = time_ns;
  row.error = 1e-7;
  return row;
}

Candidate Samples::time(const Candidate& candidate, double time_ns) {
  const std::vector<Workload> workloads =
      run.kernel ? std::vector{Workload::user} : std::vector{Workload::stream, Workload::conv, Workload::resident};
  for (const Workload workload : workloads) rows.push_back(timed_row(problem, candidate, workload, time_ns, run));
  return candidate;
}

Candidate Samples::time(unsigned ept, unsigned most_bytes, double time_ns, unsigned ffts_per_block) {
  return time(planned_candidate(problem, ept, most_bytes, ffts_per_block), time_ns);
}

void Samples::add(const Candidate& candidate, Status status) {
  rows.push_back(untimed_row(problem, candidate, status, run));
}

Samples sample_sweep() {
  Samples samples;
  plan::Plan full = *plan::decode(kProblem, planned_candidate(kProblem, 32, 32 * kKiB).implementation.id);
  full.transfer = plan::Transfer::whole;
  full.rounds = 1;
  samples.time({native_implementation(kProblem, full), 1}, 100);
  samples.time(32, 32 * kKiB, 110);
  samples.time(32, 16 * kKiB, 121);
  samples.time(16, 32 * kKiB, 130);
  return samples;
}

}  // namespace fftune::tool::test
