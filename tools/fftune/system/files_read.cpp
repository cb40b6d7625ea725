#include "system/files_read.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <ctime>
#include <map>
#include <mutex>

#include "system/error.hpp"
#include "system/files.hpp"
#include "system/hash.hpp"

namespace fftune::tool {
namespace {

std::int64_t nanoseconds_of(const timespec& time) {
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

/// By the clock that stamps files, which lags the exact one.
std::int64_t file_clock_ns() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return nanoseconds_of(now);
}

/// One state of one file. Unlike the time of modification, that of the last change cannot be set back.
struct FileStamp {
  dev_t device;
  ino_t inode;
  off_t size;
  std::int64_t changed_ns;

  auto operator<=>(const FileStamp&) const = default;
};

std::optional<FileStamp> stamp_of(const fs::path& path) {
  struct stat status {};

  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileStamp{status.st_dev, status.st_ino, status.st_size, nanoseconds_of(status.st_ctim)};
}

}  // namespace

std::optional<std::uint64_t> hash_of_file(const fs::path& path) {
  constexpr size_t kLargestFile = size_t{1} << 30;
  // Some file systems stamp in steps of two seconds, within which a second write leaves no trace.
  constexpr std::int64_t kSettledNs = 2'000'000'000;
  static std::mutex mutex;
  static std::map<FileStamp, std::uint64_t> known;
  const std::optional<FileStamp> stamp = stamp_of(path);
  if (!stamp) return std::nullopt;
  const std::lock_guard lock(mutex);
  if (const auto found = known.find(*stamp); found != known.end()) return found->second;
  const bool is_settled = file_clock_ns() - stamp->changed_ns > kSettledNs;
  try {
    const std::uint64_t hash = hash_of(read_file(path, kLargestFile));
    if (is_settled) known.emplace(*stamp, hash);
    return hash;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<FileRead> hash_files(std::vector<std::string> paths) {
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  std::vector<FileRead> files;
  for (std::string& path : paths) {
    if (const auto hash = hash_of_file(path)) files.push_back({std::move(path), *hash});
  }
  return files;
}

bool are_unchanged(const std::vector<FileRead>& files) {
  return std::ranges::all_of(files, [](const FileRead& file) { return hash_of_file(file.path) == file.hash; });
}

WriteWatch::WriteWatch() : start_ns_(file_clock_ns()) {}

bool WriteWatch::saw_write(const std::vector<FileRead>& files) const {
  return std::ranges::any_of(files, [this](const FileRead& file) {
    const std::optional<FileStamp> stamp = stamp_of(file.path);
    return !stamp || stamp->changed_ns > start_ns_;
  });
}

}  // namespace fftune::tool
