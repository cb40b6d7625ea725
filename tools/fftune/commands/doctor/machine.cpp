#include <algorithm>
#include <cstdlib>

#include "backends/backend.hpp"
#include "commands/doctor/checks.hpp"
#include "commands/doctor/probe.hpp"
#include "pool/compiler_log.hpp"
#include "pool/local_gpu.hpp"
#include "sweep/program_writer.hpp"

namespace fftune::tool {
namespace {

constexpr const char* kToolkitRemedy =
    "put the lib folder of a CUDA Toolkit 12 or 13 on LD_LIBRARY_PATH, or name its libnvrtc.so in FFTUNE_NVRTC";

constexpr const char* kCuda12Remedy = "name the libnvrtc.so of CUDA 12 in FFTUNE_NVRTC";

/// The message of the error that the action throws, if it does. An interrupt is still thrown.
std::optional<std::string> any_failure_of(const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    if (error.code() == ExitCode::interrupted) throw;
    return error.what();
  }
}

/// Half precision, because that needs the toolkit's headers too.
Program trial_program(unsigned sm) {
  const Problem problem{.size = 2, .precision = Precision::fp16, .sm = sm};
  const Candidate candidate{native_implementation(problem, plan::single_thread_plan(problem.size)), 2};
  const std::unique_ptr<Library> library = open_for_timing(kOwnBackend);
  Program program =
      ProgramWriter(*library, {Workload::stream}, Purpose::compile_only).builds(problem, {candidate}).front().program;
  // An answer from the cache would show nothing.
  program.device.source += fmt::format("// {}\n", std::chrono::system_clock::now().time_since_epoch().count());
  return program;
}

Finding check_toolkit(Workers& workers, const Compiler& compiler) {
  const unsigned oldest = std::max(plan::kOldestSm, std::ranges::min(compiler.sms));
  Reply reply;
  if (const auto failure = any_failure_of([&] { reply = workers.call(trial_program(oldest)); })) {
    return {"toolkit", Verdict::problem, fmt::format("{} could not be tried: {}", compiler.version, *failure)};
  }
  if (std::holds_alternative<Binary>(reply)) {
    return {"toolkit", Verdict::ok,
            fmt::format("{} compiles for SM {} to {}", compiler.version, oldest, std::ranges::max(compiler.sms))};
  }
  const auto* failure = std::get_if<CompileFailure>(&reply);
  return {"toolkit", Verdict::problem,
          fmt::format("{} fails on a small kernel: {}", compiler.version,
                      failure != nullptr ? first_error(failure->log) : std::get<Fault>(reply).message),
          "install the toolkit's headers beside its libraries"};
}

Finding check_driver(const std::optional<LocalDriver>& driver, std::optional<unsigned> cuda_major) {
  if (!driver) {
    return {"driver", Verdict::absent, "only timing needs one; sweep --compile-only works without",
            "to time, install NVIDIA's driver, or start the container with its GPUs"};
  }
  const std::string found = fmt::format("for CUDA {}.{}", driver->cuda_major, driver->cuda_minor);
  if (driver->failure) {
    return {"driver", Verdict::problem, fmt::format("{}, does not start: {}", found, *driver->failure),
            "see what nvidia-smi says; after an update of the driver, restart the machine"};
  }
  if (driver->cuda_major < cuda_major.value_or(0)) {
    return {"driver", Verdict::problem, fmt::format("{}, cannot run the code of CUDA {}", found, *cuda_major),
            fmt::format("update the driver{}", driver->cuda_major >= 12 ? fmt::format(", or {}", kCuda12Remedy) : "")};
  }
  return {"driver", Verdict::ok, found};
}

Finding no_gpu() {
  const char* visible = std::getenv("CUDA_VISIBLE_DEVICES");
  if (visible == nullptr) return {"GPU", Verdict::absent, "the driver sees none; sweep --compile-only works without"};
  return {"GPU", Verdict::absent, fmt::format("the driver sees none with CUDA_VISIBLE_DEVICES={}", in_quotes(visible)),
          "unset CUDA_VISIBLE_DEVICES"};
}

Finding check_target(unsigned ordinal, const Gpu& gpu, const std::optional<Compiler>& compiler) {
  Finding finding{fmt::format("GPU {}", ordinal), Verdict::ok, fmt::format("{}, SM {}", describe(gpu), gpu.sm)};
  if (gpu.sm < plan::kOldestSm) {
    finding.verdict = Verdict::warning;
    finding.detail += fmt::format(", is too old: the kernels need SM {}", plan::kOldestSm);
    finding.remedy = "leave it out of CUDA_VISIBLE_DEVICES";
  } else if (compiler && std::ranges::count(compiler->sms, gpu.sm) == 0) {
    finding.verdict = Verdict::problem;
    finding.detail += fmt::format(", is not a target of {}", compiler->version);
    finding.remedy = gpu.sm < std::ranges::min(compiler->sms)
                         ? kCuda12Remedy
                         : "name the libnvrtc.so of a newer toolkit in FFTUNE_NVRTC";
  }
  return finding;
}

/// Has a worker copy memory on the GPU, and look for what would spoil its times.
void try_gpu(Workers& workers, unsigned ordinal, Finding& finding) {
  const std::optional<std::string> failure = any_failure_of([&] {
    const auto device = std::get<Device>(workers.call(DeviceRequest{}, ordinal));
    finding.detail += fmt::format(", copies {:.0f} GB/s", device.copy_bandwidth);
    // A trouble counts once it was seen twice.
    workers.call(CheckupRequest{}, ordinal);
    workers.call(CheckupRequest{}, ordinal);
  });
  const std::string trouble = failure ? *failure : workers.troubles(ordinal);
  if (trouble.empty()) return;
  finding = {finding.component, failure ? Verdict::problem : Verdict::warning, finding.detail + "; " + trouble,
             "see what nvidia-smi says of it, and what else uses it"};
}

}  // namespace

MachineFindings check_machine(const WorkerOptions& options, const Listener& listener) {
  Workers workers(options, listener);
  MachineFindings result;
  Findings& findings = result.findings;
  std::optional<Compiler> compiler;
  if (const auto failure = any_failure_of([&] { compiler = std::get<Compiler>(workers.call(CompilerRequest{})); })) {
    findings.push_back({"toolkit", Verdict::problem, *failure, kToolkitRemedy});
  } else {
    if (const std::optional<Release> release = find_release(compiler->version)) result.cuda_major = release->major;
    findings.push_back(check_toolkit(workers, *compiler));
  }

  const std::optional<LocalDriver> driver = local_driver();
  findings.push_back(check_driver(driver, result.cuda_major));
  if (!driver || driver->failure) return result;
  if (driver->gpus.empty()) findings.push_back(no_gpu());
  const bool can_run = compiler && findings.back().verdict == Verdict::ok;
  for (unsigned ordinal = 0; ordinal < driver->gpus.size(); ++ordinal) {
    findings.push_back(check_target(ordinal, driver->gpus[ordinal], compiler));
    if (can_run && findings.back().verdict == Verdict::ok) try_gpu(workers, ordinal, findings.back());
  }
  return result;
}

}  // namespace fftune::tool
