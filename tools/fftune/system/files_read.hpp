// The files that a compiler says it read, and whether they still hold what they did.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace fftune::tool {

struct FileRead {
  std::string path;        ///< as the compiler found it, and so relative if the program's own path to it is
  std::uint64_t hash = 0;  ///< of its bytes

  auto operator<=>(const FileRead&) const = default;
};

/// Empty if no plain file can be read there. A process reads a file only once while its size and times stand.
std::optional<std::uint64_t> hash_of_file(const std::filesystem::path& path);

/// Sorted by path, each once, and without those that cannot be read.
std::vector<FileRead> hash_files(std::vector<std::string> paths);

bool are_unchanged(const std::vector<FileRead>& files);

/// Tells which files were written while a compiler may have been reading them.
class WriteWatch {
 public:
  WriteWatch();

  /// Whether any was written since the watch was made. A file server whose clock is ahead makes it say yes too often.
  bool saw_write(const std::vector<FileRead>& files) const;

 private:
  std::int64_t start_ns_;
};

}  // namespace fftune::tool
