// Compiled programs, kept between sweeps. Any number of processes may share the folder.
#pragma once

#include <filesystem>
#include <optional>

#include "worker/protocol.hpp"

namespace fftune::tool {

/// $XDG_CACHE_HOME/fftune, else ~/.cache/fftune.
std::filesystem::path default_cache_folder();

class Cache {
 public:
  Cache(std::filesystem::path folder, Compiler compiler);

  /// Empty if the program was never kept, or what was kept is damaged.
  std::optional<Binary> find(const Program& program) const;

  Binary keep(const Program& program, std::string_view cubin, std::vector<CompiledKernel> kernels) const;

  /// Where the shared library built from this unit belongs.
  std::filesystem::path library_path(const Unit& unit, std::uint64_t headers_hash) const;

 private:
  std::filesystem::path path(const Program& program, std::string_view extension) const;

  std::filesystem::path folder_;
  Compiler compiler_;
};

}  // namespace fftune::tool
