// The JSON file that describes a user's kernel. docs/user-kernels.md has the format.
#pragma once

#include <filesystem>

#include "rank/rank.hpp"
#include "system/includes.hpp"
#include "user_kernel/tuning.hpp"

namespace fftune::tool {

struct KernelFile {
  KernelOrigin origin;  ///< with the file as it was named
  std::filesystem::path source;
  std::string kernel;  ///< without template arguments
  std::vector<std::filesystem::path> includes;
  double tolerance = 0;
  std::vector<SourceFile> sources;  ///< the source and its headers
  /// Of this file's values, the source, its headers and the data files.
  std::uint64_t hash = 0;

  // Version 1 has these.
  Problem problem;  ///< without its SM
  std::uint64_t batch = 0;
  std::vector<Argument> arguments;

  std::optional<Tuning> tuning;  ///< version 2

  /// "filter.json:7".
  std::string place(size_t line) const;
};

/// Throws bad input that names the file and the line.
KernelFile read_kernel_file(const std::filesystem::path& path);

/// As far as the file tells, which is without the kernel's static shared memory.
UserKernel declared_kernel(const KernelFile& file);

/// Has the ranking go by this file's results, and by no other's.
void rank_by(const KernelFile& file, RankOptions& ranking);

/// What a run that is stored in this database keeps of the file.
KernelOrigin stored_origin(const KernelFile& file, const std::filesystem::path& database);

}  // namespace fftune::tool
