// An all-to-all in host memory, with only what OpenSHMEM 1.2 has. Nothing here needs a GPU.
#pragma once

#include <cstddef>

namespace slab {

class ShmemExchange {
 public:
  /// Starts OpenSHMEM, so a process has one.
  ShmemExchange();
  ShmemExchange(const ShmemExchange&) = delete;
  ShmemExchange& operator=(const ShmemExchange&) = delete;
  ~ShmemExchange();

  unsigned rank() const;
  unsigned ranks() const;

  /// Call it once. Throws if the symmetric heap is too small.
  void open(std::size_t message_bytes);

  /// Takes a message for each rank, and returns one from each rank. They last until the next call.
  const void* all_to_all(const void* messages);

 private:
  char* inbox_ = nullptr;
  std::size_t message_bytes_ = 0;
};

}  // namespace slab
