#include "sweep/user_reference.hpp"

#include "system/hash.hpp"
#include "worker/compiler_log.hpp"

namespace fftune::tool {
namespace {

/// Why the reply to a timing request is not a success, if it is not.
std::optional<std::string> complaint(const Reply& reply) {
  if (const auto* fault = std::get_if<Fault>(&reply)) return fault->message;
  for (const Timing& timing : std::get<Timings>(reply).each) {
    if (timing.status != Status::ok) return timing.message;
  }
  return std::nullopt;
}

Binary compiled(const Reply& reply) {
  if (const auto* fault = std::get_if<Fault>(&reply)) throw bad_environment("the compiler failed: {}", fault->message);
  if (const auto* failure = std::get_if<CompileFailure>(&reply)) throw answer_is_no("{}", first_error(failure->log));
  return std::get<Binary>(reply);
}

/// `stream` checks the FFT against cuFFT, and `conv` its inverse.
void verify_against_cufft(const Library& library, const Problem& problem, const Candidate& candidate,
                          Workers& workers) {
  const ProgramWriter writer(library, {{Workload::stream, Workload::conv}}, Purpose::timing);
  const Build build = writer.builds(problem, {candidate}).front();
  const std::vector<Launch> launches = writer.launches(build, compiled(workers.call(build.program)), 0);
  if (const auto reason = complaint(workers.call(TimingRequest{problem, launches}))) {
    throw answer_is_no("implementation {} should be the reference, but fails: {}; choose another with --ept",
                       candidate.implementation.id, *reason);
  }
}

}  // namespace

UserKernel declared_kernel(const KernelFile& file) {
  return {file.kernel, hex(file.hash), file.shared_bytes, file.shared_bytes_per_fft};
}

UserReference make_user_reference(const ProgramWriter& writer, const Library& library, const Scope& scope,
                                  Workers& workers, const Machine& machine) {
  const KernelFile& file = *writer.subject().user;
  const std::vector<Candidate> opening = library.space(scope)->opening();
  if (opening.empty())
    throw answer_is_no("no block both divides the batch and leaves room for the kernel's shared memory");
  const Candidate candidate = opening.front();
  UserReference reference{declared_kernel(file)};

  const Build build = writer.builds(scope.problem, {candidate}).front();
  const Reply reply = workers.call(build.program);
  if (const auto* failure = std::get_if<CompileFailure>(&reply)) {
    fmt::print(stderr, "{}\n", trimmed(failure->log));
    throw bad_input("{} does not compile", file.source.string());
  }
  const Binary binary = compiled(reply);
  reference.kernel.shared_bytes += binary.kernels.front().static_shared_bytes;
  if (!machine.device) return reference;

  verify_against_cufft(library, scope.problem, candidate, workers);
  const Launch launch = writer.launches(build, binary, 0).front();
  reference.setup = UserSetup{file.arguments, file.batch, file.tolerance, launch};
  if (const auto reason = complaint(workers.call(TimingRequest{scope.problem, {launch}, reference.setup}))) {
    throw bad_input("{} fails with a verified FFT, or gives another result each time: {}", file.kernel, *reason);
  }
  return reference;
}

}  // namespace fftune::tool
