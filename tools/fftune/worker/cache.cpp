#include "worker/cache.hpp"

#include <cstdlib>

#include "system/files.hpp"
#include "system/hash.hpp"
#include "worker/cubin.hpp"

namespace fftune::tool {
namespace {

constexpr size_t kLargestEntry = size_t{1} << 30;

/// A cubin is named after its bytes, which exposes damage.
std::string cubin_name(std::string_view cubin) {
  return hex(hash_of(cubin)) + ".cubin";
}

std::optional<fs::path> folder_in(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return fs::absolute(value);
}

}  // namespace

fs::path default_cache_folder() {
  if (const auto caches = folder_in("XDG_CACHE_HOME")) return *caches / "fftune";
  if (const auto home = folder_in("HOME")) return *home / ".cache/fftune";
  throw bad_environment("there is no place for compiled kernels; set XDG_CACHE_HOME or HOME");
}

Cache::Cache(fs::path folder, Compiler compiler) : folder_(std::move(folder)), compiler_(std::move(compiler)) {
  std::error_code error;
  create_directories(folder_, error);
  if (error) throw bad_environment("cannot create {}: {}; set XDG_CACHE_HOME", folder_.string(), error.message());
}

std::optional<Binary> Cache::find(const Program& program) const {
  try {
    Binary binary = std::get<Binary>(parse_reply(read_file(path(program, "json"), kLargestEntry)));
    const fs::path name = fs::path(binary.cubin).filename();
    binary.cubin = folder_ / name;
    if (name == cubin_name(read_file(binary.cubin, kLargestEntry))) return binary;
  } catch (const std::exception&) {
    // However an entry is missing or damaged, compiling again mends it.
  }
  return std::nullopt;
}

Binary Cache::keep(const Program& program, std::string_view cubin, std::vector<CompiledKernel> kernels) const {
  Binary binary{folder_ / cubin_name(cubin), code_hash(cubin), std::move(kernels)};
  replace_file(binary.cubin, cubin);
  replace_file(path(program, "json"), to_line(Reply(binary)));
  return binary;
}

fs::path Cache::library_path(const Unit& unit, std::uint64_t headers_hash) const {
  return path({.device = unit, .headers_hash = headers_hash}, "so");
}

fs::path Cache::path(const Program& program, std::string_view extension) const {
  // The workspace maker has an entry of its own, so a sweep that only compiled has still filled the cache.
  const Program device_code{program.device, program.kernels, std::nullopt, program.headers_hash};
  return folder_ / fmt::format("{}.{}", hex(hash_of(device_code, compiler_)), extension);
}

}  // namespace fftune::tool
