// Reading and replacing whole files, with errors that name them.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "system/interrupts.hpp"

namespace fftune::tool {

namespace fs = std::filesystem;

/// Throws bad input if the file is missing, unreadable or a folder.
std::ifstream open_input(const fs::path& path);

/// The file's bytes. Throws bad input, before reading, if there are more than `most_bytes`.
std::string read_file(const fs::path& path, size_t most_bytes);

/// How the files start that are about to replace another.
constexpr std::string_view kTemporaryPrefix = ".fftune-";

/// A file that takes the place of `target` when committed, and otherwise vanishes. A symlink at `target` is replaced,
/// not followed. Where the file system allows, it has no name until then, and so vanishes after SIGKILL too.
class Replacement {
 public:
  explicit Replacement(fs::path target);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  /// Throws if interrupted.
  void write(std::string_view bytes);
  /// Some file systems report a full disk only now.
  void flush();
  void commit();

 private:
  HeldInterrupts interrupts_;
  fs::path target_;
  fs::path temporary_;
  int descriptor_;
  bool has_name_;
};

void replace_file(const fs::path& path, std::string_view bytes);

/// A new folder under the system's temporary one, removed with its content.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace fftune::tool
