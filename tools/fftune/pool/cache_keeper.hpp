// Holds the cache to its limit while compilers add to it.
#pragma once

#include <optional>

#include "pool/cache_folder.hpp"

namespace fftune::tool {

class CacheKeeper {
 public:
  explicit CacheKeeper(std::uint64_t limit) : limit_(limit) {}

  CacheKeeper(const CacheKeeper&) = delete;
  CacheKeeper& operator=(const CacheKeeper&) = delete;

  /// Trims once more, now sparing nothing.
  ~CacheKeeper() {
    if (folder_) trim_cache(*folder_, limit_, std::chrono::seconds(0));
  }

  /// Call it before each compile. Now and then it trims, sparing what is about to be timed.
  void tend() {
    if (!folder_) folder_ = default_cache_folder();
    if (std::chrono::steady_clock::now() < next_trim_) return;
    trim_cache(*folder_, limit_, kGraceOfCachedFiles);
    next_trim_ = std::chrono::steady_clock::now() + kGraceOfCachedFiles;
  }

 private:
  std::uint64_t limit_;
  std::optional<std::filesystem::path> folder_;
  std::chrono::steady_clock::time_point next_trim_;
};

}  // namespace fftune::tool
