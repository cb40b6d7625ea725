#include "pool/cache_folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "model/quantities.hpp"
#include "system/environment.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

struct CachedFile {
  fs::file_time_type used;
  std::uint64_t bytes;
  fs::path path;
};

bool is_cache_file(const fs::path& path) {
  return path.extension() == ".cubin" || path.extension() == ".so" || path.extension() == ".entry" ||
         path.extension() == ".sm" || path.extension() == ".release" || path.extension() == ".sources" ||
         path.filename().string().starts_with(kTemporaryPrefix);
}

/// A folder of sources counts as one file.
std::uint64_t bytes_in(const fs::directory_entry& entry, std::error_code& error) {
  if (!entry.is_directory(error)) return entry.file_size(error);
  std::uint64_t bytes = 0;
  for (fs::directory_iterator inner(entry, error); inner != fs::directory_iterator(); inner.increment(error))
    bytes += bytes_in(*inner, error);
  return bytes;
}

/// A file that vanishes on the way is left out.
std::vector<CachedFile> list_cache(const fs::path& folder) {
  constexpr std::uint64_t kDiskBlock = 4096;
  std::vector<CachedFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error)) {
    if (!is_cache_file(*entry)) continue;
    const std::uint64_t bytes = bytes_in(*entry, error);
    if (error) continue;
    const fs::file_time_type used = entry->last_write_time(error);
    if (!error) files.push_back({used, (bytes + kDiskBlock - 1) / kDiskBlock * kDiskBlock, *entry});
  }
  return files;
}

}  // namespace

fs::path default_cache_folder() {
  if (const auto caches = environment_variable("XDG_CACHE_HOME")) return fs::absolute(*caches) / "fftune";
  if (const auto home = environment_variable("HOME")) return fs::absolute(*home) / ".cache/fftune";
  throw bad_environment("there is no place for compiled kernels; set XDG_CACHE_HOME or HOME");
}

std::uint64_t default_cache_limit() {
  constexpr const char* kName = "FFTUNE_CACHE_LIMIT";
  constexpr std::uint64_t kLargestLimit = std::uint64_t{1} << 50;
  return at_place(kName, [] { return parse_bytes_up_to(environment_variable(kName).value_or("4G"), kLargestLimit); });
}

void trim_cache(const fs::path& folder, std::uint64_t limit, std::chrono::seconds grace) {
  std::vector<CachedFile> files = list_cache(folder);
  std::ranges::sort(files, std::greater(), &CachedFile::used);
  const fs::file_time_type now = fs::file_time_type::clock::now();
  std::uint64_t bytes = 0;
  for (const CachedFile& file : files) {
    bytes += file.bytes;
    // Its writer may still be about to rename a temporary file.
    const bool is_temporary = file.path.filename().string().starts_with(kTemporaryPrefix);
    const bool must_go =
        is_temporary ? now - file.used > std::chrono::hours(1) : bytes > limit && now - file.used >= grace;
    std::error_code already_gone;
    if (must_go) remove_all(file.path, already_gone);
  }
}

void mark_used(const fs::path& file) {
  utimensat(AT_FDCWD, file.c_str(), nullptr, 0);
}

Error lost_from_cache() {
  return bad_environment("a kernel left the cache while it was needed; raise FFTUNE_CACHE_LIMIT, and run again");
}

}  // namespace fftune::tool
