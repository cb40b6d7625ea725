#include "sweep/user_reference.hpp"

#include "model/description.hpp"
#include "sweep/user_checks.hpp"

namespace fftune::tool {
namespace {

/// The library's own choice with each number of FFTs per block that a sweep would try, ascending.
std::vector<Candidate> usual_candidates(const Library& library, const Scope& scope) {
  const std::vector<Candidate> opening = library.space(scope)->opening();
  if (opening.empty())
    throw answer_is_no("no block both divides the batch and leaves room for the kernel's shared memory");
  const auto& [implementation, suggested] = opening.front();
  std::vector<Candidate> candidates;
  for (const unsigned ffts : ffts_per_block_options(scope, implementation, suggested)) {
    candidates.push_back({implementation, ffts});
  }
  return candidates;
}

/// A `__shared__` array may have a row for each FFT of the block. Only compiling a larger block shows that.
unsigned static_bytes_per_fft(const ProgramWriter& writer, const Problem& problem,
                              const std::vector<Candidate>& candidates, unsigned first_bytes, Workers& workers) {
  if (first_bytes == 0 || candidates.size() < 2) return 0;
  const Reply reply = workers.call(writer.builds(problem, {candidates[1]}).front().program);
  const auto* larger = std::get_if<Binary>(&reply);
  if (larger == nullptr) return 0;
  const unsigned growth = std::max(larger->kernels.front().static_shared_bytes, first_bytes) - first_bytes;
  const unsigned fewest = candidates[0].ffts_per_block;
  return std::min(growth / (candidates[1].ffts_per_block - fewest), first_bytes / fewest);
}

void add_static_bytes(UserReference& reference, unsigned per_block, unsigned per_fft) {
  reference.kernel.shared_bytes += per_block;
  reference.kernel.shared_bytes_per_fft += per_fft;
  // Static shared memory cannot opt in to more.
  if (per_fft > 0) reference.most_ffts_per_block = (plan::kBytesWithoutOptIn - per_block) / per_fft;
}

}  // namespace

UserReference make_user_reference(const ProgramWriter& writer, const Library& library, const Scope& scope,
                                  Workers& workers, const Machine& machine) {
  const KernelFile& file = *writer.kernels().user;
  const std::vector<Candidate> candidates = usual_candidates(library, scope);
  // The smallest block is the likeliest to leave room for the kernel's own registers and shared memory.
  const Candidate candidate = candidates.front();
  UserReference reference{declared_kernel(file)};

  const Build build = writer.builds(scope.problem, {candidate}).front();
  const FftCheck check(library, scope.problem, candidate);
  std::vector programs{build.program};
  if (machine.device) programs.push_back(check.program());
  const std::vector<Reply> replies = compile_all(workers, programs);
  if (const auto* failure = std::get_if<CompileFailure>(&replies.front())) {
    throw Error(ExitCode::bad_input, file.source.string() + " does not compile", failure->log);
  }
  const Binary& binary = own_binary(replies.front());
  const unsigned static_bytes = binary.kernels.front().static_shared_bytes;
  const unsigned per_fft = static_bytes_per_fft(writer, scope.problem, candidates, static_bytes, workers);
  add_static_bytes(reference, static_bytes - per_fft * candidate.ffts_per_block, per_fft);
  const Launch launch = writer.launches(build, binary, 0).front();
  if (const auto excess = describe_excess(static_bytes, launch.dynamic_shared_bytes, scope.problem.sm)) {
    if (machine.device) throw bad_input("{}: {}", file.kernel, *excess);
    Scope compiled_scope = scope;
    compiled_scope.kernel = reference.kernel;
    if (library.space(compiled_scope)->opening().empty()) throw answer_is_no("{}: {}", file.kernel, *excess);
  }
  if (!machine.device) return reference;

  check.run(replies.back(), workers, machine.ordinal);
  reference.setup = UserSetup{file.arguments, file.batch, file.tolerance, launch};
  const TimingRequest trial{scope.problem, {launch}, reference.setup};
  if (const auto reason = complaint(workers.call(trial, machine.ordinal))) {
    throw bad_input("{} fails with a verified FFT, or gives another result each time: {}", file.kernel, *reason);
  }
  return reference;
}

}  // namespace fftune::tool
