#include "cli/flags.hpp"
#include "doctor/checks.hpp"
#include "doctor/pairing.hpp"

namespace fftune::tool {
namespace {

struct DoctorFlags {
  CatalogOptions catalog;
  std::optional<std::filesystem::path> cufftdx;
  bool json = false;
};

ExitCode run_doctor(const DoctorFlags& flags) {
  Findings findings = check_data(flags.catalog);
  const auto add = [&](const Findings& more) { findings.insert(findings.end(), more.begin(), more.end()); };
  const MachineFindings machine = check_machine(default_worker_options(1));
  add(machine.findings);
  add({check_cufftdx(flags.cufftdx), check_vkfft()});
  add(check_installs(find_installs(), machine.cuda_major));
  add(check_openshmem(machine.cuda_major));
  if (flags.json) {
    print_json(findings_json(findings));
  } else {
    fmt::print("{}", findings_text(findings));
  }
  return count_problems(findings) == 0 ? ExitCode::done : ExitCode::no;
}

}  // namespace

Action declare_doctor(CLI::App& parser) {
  const auto flags = std::make_shared<DoctorFlags>();
  add_database_flag(parser, flags->catalog);
  add_cufftdx_flag(parser, flags->cufftdx);
  add_json_flag(parser, flags->json);
  parser.footer(R"(Examples:
  fftune doctor
  NVSHMEM_ROOT=/opt/nvshmem fftune doctor --json)");
  return [flags] { return run_doctor(*flags); };
}

}  // namespace fftune::tool
