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
  Tuning tuning;
  std::vector<SourceFile> sources;  ///< the source, its headers, and any records in `includes`
  /// Of this file's values, the data files, and the sources that were found without a compiler.
  std::uint64_t hash = 0;
  /// Of what a launch is given and judged by, but for the values of expressions.
  std::uint64_t arguments_hash = 0;

  /// "filter.json:7".
  std::string place(size_t line) const;

  /// Throws bad input if the leading FFT has no such size.
  const SizedKernel& at_size(unsigned size) const;

  /// For the names in `origin.headers`.
  SearchFolders search_folders() const;
};

/// Throws bad input that names the file and the line.
KernelFile read_kernel_file(const std::filesystem::path& path, FileUse use = FileUse::tuning);

/// Takes in those of these files that the compiler read, and that are not yet among the sources. Returns whether there
/// were any. Throws bad input as reading the file would.
bool add_headers(KernelFile& file, const std::vector<std::filesystem::path>& headers);

UserKernel declared_kernel(const KernelFile& file);

/// Has the ranking go by this file's results, and by no other's.
void rank_by(const KernelFile& file, RankOptions& ranking);

/// What a run that is stored in this database keeps of the file.
KernelOrigin stored_origin(const KernelFile& file, const std::filesystem::path& database);

}  // namespace fftune::tool
