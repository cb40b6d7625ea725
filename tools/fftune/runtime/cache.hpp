// Compiled programs, kept between runs. Any number of processes and threads may share the folder.
#pragma once

#include <filesystem>
#include <optional>

#include "model/program.hpp"
#include "runtime/inputs.hpp"

namespace fftune::tool {

/// Cubins and libraries are named after their bytes, which exposes damage. An entry, named after what was compiled,
/// points to one of them, and holds only while its inputs stand. However a file is missing or damaged, the answer is
/// empty, and compiling again mends it.
class Cache {
 public:
  Cache(std::filesystem::path folder, Compiler compiler);

  std::optional<Binary> find(const Program& program) const;
  Binary keep(const Program& program, std::string_view cubin, std::vector<CompiledKernel> kernels,
              const Inputs& inputs) const;

  /// Of the shared library built from the program's workspace maker. The binary has only that, and its files.
  std::optional<Binary> find_library(const Program& program) const;
  Binary keep_library(const Program& program, std::string_view library, const Inputs& inputs) const;

 private:
  std::optional<Binary> read_entry(const Program& program) const;
  void write_entry(const Program& program, const Binary& binary, const Inputs& inputs) const;
  std::filesystem::path entry_path(const Program& program) const;
  std::filesystem::path keep_bytes(std::string_view bytes, std::string_view extension) const;

  std::filesystem::path folder_;
  Compiler compiler_;
};

/// Others see the file whole or not at all. It makes the folders that are missing.
void put_into_cache(const std::filesystem::path& file, std::string_view bytes);

/// Whether a cubin or a library of the cache is there and whole. Counts as a use of it.
bool is_cached(const std::filesystem::path& file);

/// Of the code and data that get loaded, and not of names: those of internal variables differ from one compile of the
/// same source to the next. Throws if the bytes are not a whole cubin.
std::uint64_t code_hash(std::string_view cubin);

}  // namespace fftune::tool
