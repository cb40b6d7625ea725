#include "runtime/compile.hpp"

#include <fstream>

#include "backends/backend.hpp"
#include "pool/cache_folder.hpp"
#include "pool/compiler_log.hpp"
#include "runtime/cache.hpp"
#include "runtime/link.hpp"
#include "runtime/nvcc.hpp"
#include "runtime/nvrtc.hpp"
#include "system/files.hpp"
#include "system/hash.hpp"
#include "system/toolkit.hpp"

namespace fftune::tool {
namespace {

/// Files are hashed after the compiler has read them. So if one was written meanwhile, the compile is repeated until
/// its files are the same before and after.
template <class Compile>
auto with_settled_inputs(const Compile& compile_once) {
  std::vector<FileRead> before;
  while (true) {
    const WriteWatch watch;
    auto result = compile_once();
    const std::vector<FileRead>& after = result.inputs.files;
    if (after == before || !watch.saw_write(after)) return result;
    before = after;
  }
}

std::variant<Cubin, CompileFailure> finish(const Translation& translation, const std::optional<LinkedCode>& linked) {
  if (!translation.code) return CompileFailure{translation.log};
  if (!linked) return Cubin{*translation.code, translation.log};
  Generated generated = backend_of(linked->backend).generate(*linked);
  if (const auto* failure = std::get_if<CompileFailure>(&generated)) return *failure;
  auto& modules = std::get<LtoModules>(generated);
  modules.insert(modules.begin(), *translation.code);
  return link_modules(modules, linked->functions.at(0).problem.sm);
}

/// Entries go by NVRTC's release, so that they serve another install of it. Asking for that takes a compile, which
/// a call with a cached program cannot afford, so the answer is kept under the identity of NVRTC's file.
std::string remembered_release(const fs::path& folder) {
  const fs::path file = nvrtc_library().file();
  const auto written = last_write_time(file).time_since_epoch().count();
  const std::string identity = fmt::format("{} {} {}", file.string(), file_size(file), written);
  const fs::path memo = folder / (hex(hash_of(identity)) + ".release");
  std::string release;
  if (std::ifstream in(memo); std::getline(in, release).good()) return release;
  release = nvrtc_release();
  put_into_cache(memo, release + '\n');
  return release;
}

Cache open_cache() {
  const fs::path folder = default_cache_folder();
  return {folder, {remembered_release(folder)}};
}

Compiled compile_device_code(const Program& program, const Cache& cache) {
  if (std::optional<Binary> cached = cache.find(program)) return *cached;
  if (program.linked) check_can_link();
  const Translation translation = with_settled_inputs([&] { return translate(program); });
  const auto finished = finish(translation, program.linked);
  if (const auto* failure = std::get_if<CompileFailure>(&finished))
    return CompileFailure{failure->log, translation.inputs.files};
  const auto& [cubin, log] = std::get<Cubin>(finished);
  std::vector<CompiledKernel> kernels;
  kernels.reserve(translation.symbols.size());
  for (const std::string& symbol : translation.symbols) kernels.push_back(read_resources(log, symbol));
  return cache.keep(program, cubin, std::move(kernels), translation.inputs);
}

Compiled compile_workspace_maker(const Program& program, const Cache& cache) {
  if (std::optional<Binary> cached = cache.find_library(program)) return *cached;
  const HostLibrary library = with_settled_inputs([&] { return build_library(*program.workspace_maker); });
  if (!library.bytes) return CompileFailure{library.log, library.inputs.files};
  return cache.keep_library(program, *library.bytes, library.inputs);
}

}  // namespace

Compiler describe_compiler() {
  const std::vector<std::filesystem::path> folders = toolkit_include_folders();
  return {"NVRTC " + nvrtc_release(), nvrtc_sms(), {folders.begin(), folders.end()}};
}

std::optional<Binary> find_compiled(const Program& program) {
  return program.workspace_maker ? std::nullopt : open_cache().find(program);
}

Compiled compile(const Program& program) {
  const Cache cache = open_cache();
  Compiled compiled = compile_device_code(program, cache);
  Binary* binary = std::get_if<Binary>(&compiled);
  if (binary == nullptr || !program.workspace_maker) return compiled;
  const Compiled maker = compile_workspace_maker(program, cache);
  if (const auto* failure = std::get_if<CompileFailure>(&maker)) return CompileFailure{failure->log, binary->files};
  binary->workspace_maker = std::get<Binary>(maker).workspace_maker;
  return compiled;
}

}  // namespace fftune::tool
