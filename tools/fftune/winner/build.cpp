#include "winner/build.hpp"

#include "pool/cache_folder.hpp"
#include "pool/machine_faults.hpp"
#include "runtime/compile.hpp"
#include "sweep/user_spaces.hpp"
#include "system/files.hpp"
#include "system/locations.hpp"
#include "system/toolkit.hpp"

namespace fftune::tool {
namespace {

/// Knowing a header can change the program, as when the header starts with a byte-order mark.
Binary compile_with_all_headers(VariantWriter& writer, const Variant& variant, bool reports_parameters) {
  const std::vector<fs::path> toolkit = toolkit_include_folders();
  while (true) {
    Program program = writer.timed(writer.file().tuning.sizes.front(), variant);
    if (reports_parameters) add_parameter_report(program, variant);
    const Reply reply = compile_here(program);
    const auto* failure = std::get_if<CompileFailure>(&reply);
    const std::vector<FileRead>& files = failure != nullptr ? failure->files : std::get<Binary>(reply).files;
    if (writer.learn_headers(variant, files, {toolkit.begin(), toolkit.end()})) continue;
    return failure != nullptr ? throw compile_error(writer.file(), *failure, variant) : std::get<Binary>(reply);
  }
}

}  // namespace

Reply compile_here(const Program& program) {
  if (std::optional<Binary> cached = find_compiled(program)) return *cached;
  trim_cache(default_cache_folder(), default_cache_limit(), kGraceOfCachedFiles);
  Compiled compiled = compile(program);
  if (const auto* binary = std::get_if<Binary>(&compiled)) return *binary;
  const auto& failure = std::get<CompileFailure>(compiled);
  if (const auto cause = machine_fault_in(failure.log, read_memory_limits())) throw bad_environment("{}", *cause);
  return failure;
}

void learn_all_headers(VariantWriter& writer, const Variant& variant) {
  compile_with_all_headers(writer, variant, false);
}

VariantBuild build_variant(VariantWriter& writer, const Variant& variant) {
  VariantBuild build{variant, compile_with_all_headers(writer, variant, true)};
  const SizedKernel& sized = writer.file().tuning.sizes.front();
  const Evaluation evaluation = writer.evaluation(sized, build.binary, variant.ffts.front().problem.sm);
  build.variant.launch = evaluation.launch;
  build.parameters = read_parameters(build.binary, {evaluation.arguments, sized.arguments.computed});
  return build;
}

WorkspaceSource build_workspace(const VariantWriter& writer, const Variant& variant, size_t fft) {
  const ChosenFft& chosen = variant.ffts.at(fft);
  WorkspaceSource source{.problem = chosen.described(),
                         .plan = writer.library().workspace_plan(chosen.problem, chosen.candidate.implementation)};
  if (const std::optional<Program> maker = writer.workspace_maker(chosen.problem)) {
    const Reply reply = compile_here(*maker);
    if (const auto* failure = std::get_if<CompileFailure>(&reply))
      throw Error(ExitCode::environment, "nvcc cannot build the workspace of " + chosen.name, failure->log);
    source.maker = std::get<Binary>(reply).workspace_maker;
  }
  return source;
}

std::vector<fs::path> own_headers(const VariantWriter& writer) {
  std::vector<fs::path> headers;
  for (const SourceFile& source : writer.file().sources) {
    const auto is_in = [path = weakly_canonical(source.path)](const char* folder) {
      return path.native().starts_with((data_folder() / folder / "").native());
    };
    if (source.path != writer.file().source && !is_in("kernels") && !is_in("generated")) headers.push_back(source.path);
  }
  return headers;
}

}  // namespace fftune::tool
