#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace fftune::test {

/// Who accesses memory, and how many barriers of each kind they have passed.
struct Moment {
  unsigned thread;
  unsigned block_barriers;
  unsigned warp_barriers;
};

enum class Access { read, write };

/// Remembers, for each word of shared memory, its last write and the reads since.
class ShadowMemory {
 public:
  explicit ShadowMemory(unsigned bytes);

  /// Returns what is wrong with the access, if anything.
  std::optional<std::string> record(Access access, std::ptrdiff_t offset, unsigned bytes, const Moment& now);

 private:
  struct Word {
    Moment write;
    std::vector<Moment> reads;
  };

  std::vector<Word> words_;
};

}  // namespace fftune::test
