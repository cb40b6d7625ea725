#include "backend/program.hpp"

#include <algorithm>

#include "backend/includes.hpp"
#include "backend/standard_headers.hpp"
#include "model/description.hpp"
#include "system/hash.hpp"
#include "system/locations.hpp"
#include "worker/leading_problem.hpp"

namespace fftune::tool {
namespace {

/// The kernel of a built-in workload, for the descriptions in the namespace `space`.
std::string builtin_kernel(const Problem& problem, Workload workload, const std::string& space,
                           unsigned blocks_per_sm) {
  const bool swapped = leading_problem(problem, workload) != problem;
  const std::string first = space + (swapped ? "::IFFT" : "::FFT");
  const std::string second = space + (swapped ? "::FFT" : "::IFFT");
  if (workload == Workload::stream) return fmt::format("workloads::stream<{}>", first);
  if (workload == Workload::transpose) return fmt::format("workloads::transpose<{}, {}>", first, kPlaneRows);
  if (workload == Workload::conv) return fmt::format("workloads::conv<{}, {}, {}>", first, second, blocks_per_sm);
  return fmt::format("workloads::resident<{}, {}, {}>", first, second, plan::is_real(problem));
}

std::string parameter_kind(const Argument& argument) {
  if (const auto* scalar = std::get_if<ScalarArgument>(&argument)) {
    return fmt::format("workloads::Scalar<{}, {}>", byte_size(scalar->type), is_integral(scalar->type));
  }
  if (const auto* workspace = std::get_if<WorkspaceArgument>(&argument)) {
    return workspace->of == Transform::fft ? "FFT::workspace_type" : "IFFT::workspace_type";
  }
  return "workloads::Buffer";
}

/// NVRTC takes a byte-order mark for code, so it is handed such files without theirs.
void supply_unmarked(const std::vector<SourceFile>& sources, Unit& unit) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  for (const SourceFile& source : sources) {
    const bool is_supplied = std::ranges::count(unit.headers, source.spelling, &Header::name) > 0;
    if (is_supplied || !source.text.starts_with(kByteOrderMark)) continue;
    unit.headers.push_back({source.spelling, source.text.substr(kByteOrderMark.size())});
    unit.options.push_back("-I" + source.path.parent_path().string());
  }
}

/// Lets a source written for nvcc and cuFFTDx compile as it is. A header of the user's own with such a name wins.
void supply_usual_headers(const std::vector<SourceFile>& sources, Unit& unit) {
  for (Header& header : standard_headers()) {
    if (std::ranges::count(sources, header.name, &SourceFile::spelling) == 0) unit.headers.push_back(std::move(header));
  }
  unit.options.push_back("-I" + (data_folder() / "kernels/compat").string());
}

/// Follows the declarations of FFT and IFFT. The user's macros come last, where they cannot upset a header of ours.
void append_user_kernel(const KernelFile& file, Program& program) {
  std::vector<std::string> kinds;
  std::ranges::transform(file.arguments, std::back_inserter(kinds), parameter_kind);
  std::string& source = program.device.source;
  source += "#include <workloads/signature.cuh>\n";
  source += fmt::format("using ListedArguments = workloads::Signature<{}>;\n", fmt::join(kinds, ", "));
  for (const auto& [macro, value] : file.defines) source += fmt::format("#define {} {}\n", macro, value);
  source += fmt::format("#include \"{}\"\n", file.source.string());
  source += fmt::format(
      "static_assert(workloads::has_signature<decltype(&{0}), ListedArguments>,\n"
      "              \"the parameters of {0} differ in number, order or type from the arguments in its JSON file\");\n",
      file.kernel);
  for (const auto& folder : file.includes) program.device.options.push_back("-I" + folder.string());
  supply_unmarked(file.sources, program.device);
  supply_usual_headers(file.sources, program.device);
  program.device.options.emplace_back("--device-as-default-execution-space");
  program.kernels.push_back(file.kernel);
}

std::uint64_t workloads_hash(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files{std::filesystem::directory_iterator(folder), {}};
  std::erase_if(files, [](const auto& file) { return file.extension() != ".cuh"; });
  std::ranges::sort(files);
  return hash_of_sources(read_with_includes(files, {}));
}

}  // namespace

ProgramWriter::ProgramWriter(const Library& library, Subject subject, Purpose purpose)
    : library_(library),
      subject_(std::move(subject)),
      purpose_(purpose),
      kernels_folder_(data_folder() / "kernels"),
      headers_hash_(
          hash_of(fmt::format("{} {} {}", library.headers_hash(), workloads_hash(kernels_folder_ / "workloads"),
                              subject_.user ? subject_.user->hash : 0))) {}

std::vector<Build> ProgramWriter::builds(const Problem& problem, const std::vector<Candidate>& candidates) const {
  // The user's source knows one FFT.
  const bool shared = library_.shares_programs() && !subject_.user;
  std::vector<Build> found;
  for (const Candidate& candidate : candidates) {
    const auto is_kin = [&](const Build& build) {
      return build.candidates[0].implementation == candidate.implementation;
    };
    const auto kin = shared ? std::ranges::find_if(found, is_kin) : found.end();
    (kin != found.end() ? *kin : found.emplace_back()).candidates.push_back(candidate);
  }
  for (Build& build : found) build.program = write(problem, build.candidates);
  return found;
}

std::vector<Launch> ProgramWriter::launches(const Build& build, const Binary& binary, size_t index) const {
  const Candidate& candidate = build.candidates[index];
  const unsigned bytes =
      subject_.user ? dynamic_shared_bytes(*subject_.user, candidate) : candidate.shared_memory_size();
  std::vector<Launch> found;
  size_t kernel = index * subject_.workloads.size();
  for (const Workload workload : subject_.workloads) {
    found.push_back(
        {binary.cubin, binary.kernels.at(kernel++).symbol, workload, candidate, bytes, binary.workspace_maker});
  }
  return found;
}

Program ProgramWriter::write(const Problem& problem, const std::vector<Candidate>& candidates) const {
  Program program{.device = targeted(library_.preamble(problem, candidates[0].implementation), problem),
                  .headers_hash = headers_hash_};
  if (purpose_ == Purpose::timing) program.workspace_maker = workspace_maker(problem);
  std::string& source = program.device.source;
  if (subject_.user) {
    source += declarations(problem, candidates[0]);
    append_user_kernel(*subject_.user, program);
    return program;
  }
  for (const Workload workload : subject_.workloads)
    source += fmt::format("#include <workloads/{}.cuh>\n", name(workload));
  for (size_t index = 0; index < candidates.size(); ++index) {
    const std::string space = fmt::format("candidate{}", index);
    source += fmt::format("namespace {} {{\n{}}}\n", space, declarations(problem, candidates[index]));
    const unsigned blocks_per_sm = library_.blocks_per_sm(problem, candidates[index]);
    for (const Workload workload : subject_.workloads)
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
        type, cpp_description(pinned(described, candidate, library_.backend())),
        candidate.block_threads(problem.precision), candidate.shared_memory_size(),
        library_.backend() == Backend::native ? "fftune" : "cufftdx");
  }
  return text;
}

/// A workspace does not depend on the candidate, so one maker serves the whole problem.
std::optional<Unit> ProgramWriter::workspace_maker(const Problem& problem) const {
  std::optional<Unit> unit = library_.workspace_preamble(problem);
  if (!unit) return std::nullopt;
  const Problem forward = problem.direction == fft_direction::forward ? problem : plan::inverse_of(problem);
  unit->source += fmt::format(
      "using namespace cufftdx;\nusing Forward = {};\nusing Inverse = {};\n#include <workloads/workspace_maker.cuh>\n",
      cpp_description({forward}), cpp_description({plan::inverse_of(forward)}));
  return targeted(*unit, problem);
}

}  // namespace fftune::tool
