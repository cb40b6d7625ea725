#include "runtime/cache.hpp"

#include <fmt/ranges.h>

#include <mutex>
#include <sstream>

#include "pool/cache_folder.hpp"
#include "pool/protocol.hpp"
#include "system/files.hpp"
#include "system/hash.hpp"

namespace fftune::tool {
namespace {

std::optional<std::string> use_file(const fs::path& path) {
  constexpr size_t kLargestFile = size_t{1} << 30;
  try {
    mark_used(path);
    return read_file(path, kLargestFile);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

/// The workspace maker has an entry of its own, so a sweep that only compiled has still filled the cache.
Program device_code(Program program) {
  program.workspace_maker.reset();
  return program;
}

Program host_code(const Program& program) {
  return {.workspace_maker = program.workspace_maker, .headers_hash = program.headers_hash};
}

}  // namespace

Cache::Cache(fs::path folder, Compiler compiler) : folder_(std::move(folder)), compiler_(std::move(compiler)) {}

std::optional<Binary> Cache::find(const Program& program) const {
  return read_entry(device_code(program));
}

Binary Cache::keep(const Program& program, std::string_view cubin, std::vector<CompiledKernel> kernels,
                   const Inputs& inputs) const {
  Binary binary{keep_bytes(cubin, "cubin"), code_hash(cubin), std::move(kernels), std::nullopt, inputs.files};
  write_entry(device_code(program), binary, inputs);
  return binary;
}

std::optional<Binary> Cache::find_library(const Program& program) const {
  return read_entry(host_code(program));
}

Binary Cache::keep_library(const Program& program, std::string_view library, const Inputs& inputs) const {
  Binary binary{.workspace_maker = keep_bytes(library, "so"), .files = inputs.files};
  write_entry(host_code(program), binary, inputs);
  return binary;
}

/// An entry has a line with the hash of the rest, one with the binary, and one for each vacancy.
void Cache::write_entry(const Program& program, const Binary& binary, const Inputs& inputs) const {
  const std::string text = fmt::format("{}{}", to_line(Reply(binary)), fmt::join(inputs.vacancies, "\n"));
  put_into_cache(entry_path(program), fmt::format("{}\n{}", hex(hash_of(text)), text));
}

std::optional<Binary> Cache::read_entry(const Program& program) const {
  const std::string entry = use_file(entry_path(program)).value_or("");
  const std::string text = entry.substr(entry.find('\n') + 1);
  if (!entry.starts_with(hex(hash_of(text)))) return std::nullopt;
  std::istringstream lines(text);
  std::string line;
  std::getline(lines, line);
  Binary binary = std::get<Binary>(parse_reply(line));
  Inputs inputs{binary.files};
  while (std::getline(lines, line)) inputs.vacancies.push_back(line);
  // The folder may have been moved.
  std::string& file = binary.workspace_maker ? *binary.workspace_maker : binary.cubin;
  file = folder_ / fs::path(file).filename();
  return inputs.stand() && is_cached(file) ? std::optional(binary) : std::nullopt;
}

/// An entry holds a reply, so one from a release with another protocol must miss.
fs::path Cache::entry_path(const Program& program) const {
  static const std::uint64_t layout = hash_of(to_line(Reply(Binary{.kernels = {{}}, .files = {{}}})));
  return folder_ / (hex(hash_of(program, compiler_) ^ layout) + ".entry");
}

fs::path Cache::keep_bytes(std::string_view bytes, std::string_view extension) const {
  fs::path path = folder_ / fmt::format("{}.{}", hex(hash_of(bytes)), extension);
  put_into_cache(path, bytes);
  return path;
}

void put_into_cache(const fs::path& file, std::string_view bytes) {
  const fs::path folder = file.parent_path();
  std::error_code error;
  create_directories(folder, error);
  if (error) throw bad_environment("cannot create {}: {}; set XDG_CACHE_HOME", folder.string(), error.message());
  // A replacement holds the process's signals, which only one thread at a time may do.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  replace_file(file, bytes);
}

bool is_cached(const fs::path& file) {
  const std::optional<std::string> bytes = use_file(file);
  return bytes && file.stem() == hex(hash_of(*bytes));
}

}  // namespace fftune::tool
