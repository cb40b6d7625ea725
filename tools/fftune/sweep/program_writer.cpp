#include "sweep/program_writer.hpp"

#include <algorithm>

#include "system/hash.hpp"
#include "system/includes.hpp"
#include "system/locations.hpp"
#include "user_kernel/program.hpp"
#include "workloads/kernels.hpp"

namespace fftune::tool {
namespace {

/// The kernel of a built-in workload, for the descriptions in the namespace `space`.
std::string builtin_kernel(const Problem& problem, Workload workload, const std::string& space,
                           unsigned blocks_per_sm) {
  const bool swapped = leading_problem(problem, workload) != problem;
  const std::string first = space + (swapped ? "::IFFT" : "::FFT");
  const std::string second = space + (swapped ? "::FFT" : "::IFFT");
  return fmt::format(fmt::runtime(kernel_of(workload, problem)->name), fmt::arg("first", first),
                     fmt::arg("second", second), fmt::arg("blocks_per_sm", blocks_per_sm),
                     fmt::arg("is_real", plan::is_real(problem)), fmt::arg("plane_rows", kPlaneRows));
}

std::uint64_t workloads_hash(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files{std::filesystem::directory_iterator(folder), {}};
  std::erase_if(files, [](const auto& file) { return file.extension() != ".cuh"; });
  for (const Workload workload : builtin_workloads()) files.push_back(folder / row_of(workload).file);
  std::ranges::sort(files);
  return hash_of_sources(read_with_includes(files, {}));
}

}  // namespace

ProgramWriter::ProgramWriter(const Library& library, TimedKernels kernels, Purpose purpose)
    : library_(library),
      kernels_(std::move(kernels)),
      purpose_(purpose),
      kernels_folder_(data_folder() / "kernels"),
      headers_hash_(
          hash_of(fmt::format("{} {} {}", library.headers_hash(), workloads_hash(kernels_folder_ / "workloads"),
                              kernels_.user ? kernels_.user->hash : 0))) {}

std::vector<Build> ProgramWriter::builds(const Problem& problem, const std::vector<Candidate>& candidates) const {
  // The user's source knows one FFT.
  const bool shared = library_.shares_programs() && !kernels_.user;
  std::vector<Build> found;
  for (const Candidate& candidate : candidates) {
    const auto is_kin = [&](const Build& build) {
      return build.candidates[0].implementation == candidate.implementation;
    };
    const auto kin = shared ? std::ranges::find_if(found, is_kin) : found.end();
    (kin != found.end() ? *kin : found.emplace_back(Build{.problem = problem})).candidates.push_back(candidate);
  }
  for (Build& build : found) build.program = write(problem, build.candidates);
  return found;
}

std::vector<Launch> ProgramWriter::launches(const Build& build, const Binary& binary, size_t index) const {
  const Candidate& candidate = build.candidates[index];
  const unsigned bytes =
      kernels_.user ? kernels_.user->origin.dynamic_shared_bytes(candidate) : candidate.shared_memory_size();
  std::vector<Launch> found;
  size_t kernel = index * kernels_.workloads.size();
  for (const Workload workload : kernels_.workloads) {
    found.push_back({binary.cubin, binary.kernels.at(kernel++).symbol, workload, candidate, bytes,
                     binary.workspace_maker, library_.workspace_plan(build.problem, candidate.implementation)});
  }
  return found;
}

Program ProgramWriter::write(const Problem& problem, const std::vector<Candidate>& candidates) const {
  Program program{.device = targeted(library_.preamble(problem, candidates[0].implementation), problem),
                  .headers_hash = headers_hash_};
  if (const auto maker = purpose_ == Purpose::timing ? library_.workspace_maker(problem) : std::nullopt) {
    program.workspace_maker = targeted(*maker, problem);
  }
  library_.link(program, problem, candidates, kernels_.user.has_value());
  std::string& source = program.device.source;
  if (kernels_.user) {
    source += declarations(problem, candidates[0]);
    append_user_kernel(*kernels_.user, library_, program);
    return program;
  }
  for (const Workload workload : kernels_.workloads)
    source += fmt::format("#include <workloads/{}>\n", kernel_of(workload, problem)->file);
  for (size_t index = 0; index < candidates.size(); ++index) {
    const std::string space = fmt::format("candidate{}", index);
    source += fmt::format("namespace {} {{\n{}}}\n", space, declarations(problem, candidates[index]));
    const unsigned blocks_per_sm = library_.blocks_per_sm(problem, candidates[index]);
    for (const Workload workload : kernels_.workloads)
      program.kernels.push_back(builtin_kernel(problem, workload, space, blocks_per_sm));
  }
  return program;
}

Unit ProgramWriter::targeted(Unit unit, const Problem& problem) const {
  // Parsing this header would add a tenth to a small program's compile.
  if (problem.precision == Precision::fp16) unit.source.insert(0, "#include <cuda_fp16.h>\n");
  unit.options.insert(unit.options.end(),
                      {"-std=c++17", fmt::format("-arch=sm_{}", problem.sm / 10), "-I" + kernels_folder_.string()});
  return unit;
}

/// The launch takes its shape from the candidate, so the compiler is made to confirm it.
std::string ProgramWriter::declarations(const Problem& problem, const Candidate& candidate) const {
  std::string text;
  for (const auto& [type, described] : {std::pair("FFT", problem), std::pair("IFFT", plan::inverse_of(problem))}) {
    text += fmt::format(
        "namespace described {{\n"
        "using namespace {4};\n"
        "using {0} = {1};\n"
        "}}\n"
        "using described::{0};\n"
        "static_assert({0}::max_threads_per_block == {2} && {0}::shared_memory_size == {3},\n"
        "              \"the header gives {0} other threads or shared memory than fftune expected\");\n",
        type, library_.type_in_program(described, candidate), candidate.block_threads(problem.precision),
        candidate.shared_memory_size(), library_.backend.traits.cpp_namespace);
  }
  return text;
}

}  // namespace fftune::tool
