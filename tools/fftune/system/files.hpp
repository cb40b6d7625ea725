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

/// How the names of temporary files start. Each is locked while its process lives.
constexpr std::string_view kTemporaryPrefix = ".fftune-";

/// Removes the temporary files that killed processes left in the folder, as far as it can. A process looks into a
/// folder only once, and does so before it makes such a file there.
void remove_abandoned_files(const fs::path& folder);

/// Reserves a hidden name in a folder. Whatever is made under that name, with any ending, is removed with this, or by a
/// later process if this one is killed.
class TemporaryName {
 public:
  /// Errors name the `target`, beside which it is.
  explicit TemporaryName(const fs::path& target);
  TemporaryName(const TemporaryName&) = delete;
  TemporaryName& operator=(const TemporaryName&) = delete;
  ~TemporaryName();

  /// Nothing is there yet.
  fs::path path() const { return lock_.string() + ".new"; }

 private:
  fs::path lock_;
  int descriptor_;
};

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

  const fs::path& path() const { return path_; }

 private:
  TemporaryName name_;
  fs::path path_;
};

}  // namespace fftune::tool
