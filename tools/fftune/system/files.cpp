#include "system/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <mutex>
#include <random>
#include <set>

#include "system/error.hpp"
#include "system/text.hpp"

namespace fftune::tool {
namespace {

/// A path that leads nowhere is the user's to mend; a full or read-only disk is the environment's.
Error write_error(const fs::path& path) {
  const bool bad_path = errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG;
  return {bad_path ? ExitCode::bad_input : ExitCode::environment,
          fmt::format("cannot write {}: {}", printable(path.string()), std::strerror(errno))};
}

/// The files in the folder whose names start so.
std::vector<fs::path> files_starting(const fs::path& folder, std::string_view start) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder / ".", error); entry != fs::directory_iterator(); entry.increment(error)) {
    if (entry->path().filename().native().starts_with(start)) files.push_back(folder / entry->path().filename());
  }
  return files;
}

/// The lock goes last, so that a kill in between leaves nothing that no later process would find.
void remove_with_lock(const fs::path& lock) {
  std::error_code ignored;
  for (const fs::path& file : files_starting(lock.parent_path(), lock.filename().native())) {
    if (file != lock) remove_all(file, ignored);
  }
  remove(lock, ignored);
}

fs::path temporary_name_beside(const fs::path& target) {
  remove_abandoned_files(target.parent_path());
  std::random_device random;
  return target.parent_path() / fmt::format("{}{:08x}{:08x}.tmp", kTemporaryPrefix, random(), random());
}

/// Where the file system has no locks, no other process gets one either, and so none removes the file.
int create_locked(const fs::path& file, const fs::path& target) {
  while (true) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) throw write_error(target);
    flock(descriptor, LOCK_EX);
    // Until it was locked, another process may have taken it for abandoned.
    if (access(file.c_str(), F_OK) == 0) return descriptor;
    close(descriptor);
  }
}

}  // namespace

std::ifstream open_input(const fs::path& path) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw bad_input("cannot read {}: {}", printable(path.string()), std::strerror(errno));
  if (is_directory(path)) throw bad_input("cannot read {}: it is a folder", printable(path.string()));
  return stream;
}

std::string read_file(const fs::path& path, size_t most_bytes) {
  std::ifstream stream = open_input(path);
  if (!is_regular_file(path)) throw bad_input("cannot read {}: it is not a plain file", printable(path.string()));
  const size_t size = file_size(path);
  if (size > most_bytes)
    throw bad_input("{} has {} bytes; the limit is {}", printable(path.string()), size, most_bytes);
  std::string bytes(size, '\0');
  if (!stream.read(bytes.data(), std::ssize(bytes)))
    throw bad_environment("cannot read all of {}", printable(path.string()));
  return bytes;
}

void remove_abandoned_files(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> cleared;
  if (const std::lock_guard lock(mutex); !cleared.insert(folder).second) return;
  for (const fs::path& file : files_starting(folder, kTemporaryPrefix)) {
    if (file.extension() != ".tmp") continue;
    const int descriptor = open(file.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) continue;

    struct stat status {};

    // In a folder that all share, the name proves nothing of another user's file.
    const bool is_ours = fstat(descriptor, &status) == 0 && status.st_uid == geteuid();
    if (is_ours && flock(descriptor, LOCK_EX | LOCK_NB) == 0) remove_with_lock(file);
    close(descriptor);
  }
}

TemporaryName::TemporaryName(const fs::path& target)
    : lock_(temporary_name_beside(target)), descriptor_(create_locked(lock_, target)) {}

TemporaryName::~TemporaryName() {
  remove_with_lock(lock_);
  close(descriptor_);
}

Replacement::Replacement(fs::path target)
    : target_(std::move(target)),
      temporary_(temporary_name_beside(target_)),
      descriptor_(open((target_.parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666)),
      has_name_(descriptor_ < 0) {
  if (has_name_) {
    descriptor_ = create_locked(temporary_, target_);
  } else {
    flock(descriptor_, LOCK_EX);
  }
}

Replacement::~Replacement() {
  close(descriptor_);
  if (has_name_) unlink(temporary_.c_str());
}

void Replacement::write(std::string_view bytes) {
  throw_if_interrupted();
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) throw write_error(target_);
    bytes.remove_prefix(written);
  }
}

void Replacement::flush() {
  if (fsync(descriptor_) != 0) throw write_error(target_);
}

void Replacement::commit() {
  flush();
  if (!has_name_) {
    const auto give_name = [self = fmt::format("/proc/self/fd/{}", descriptor_)](const fs::path& path) {
      return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
    };
    if (give_name(target_)) return;
    // Only a rename can take the place of an existing file.
    has_name_ = give_name(temporary_);
  }
  if (!has_name_ || std::rename(temporary_.c_str(), target_.c_str()) != 0) throw write_error(target_);
}

void replace_file(const fs::path& path, std::string_view bytes) {
  Replacement file(path);
  file.write(bytes);
  file.commit();
}

TemporaryFolder::TemporaryFolder() : name_(fs::temp_directory_path() / "fftune"), path_(name_.path()) {
  if (mkdir(path_.c_str(), S_IRWXU) != 0) throw write_error(path_);
}

}  // namespace fftune::tool
