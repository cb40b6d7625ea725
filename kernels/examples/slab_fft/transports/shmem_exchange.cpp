#include "shmem_exchange.hpp"

#include <shmem.h>

#include <stdexcept>
#include <string>

namespace slab {

ShmemExchange::ShmemExchange() {
  shmem_init();
}

ShmemExchange::~ShmemExchange() {
  if (inbox_ != nullptr) shmem_free(inbox_);
  shmem_finalize();
}

unsigned ShmemExchange::rank() const {
  return shmem_my_pe();
}

unsigned ShmemExchange::ranks() const {
  return shmem_n_pes();
}

void ShmemExchange::open(std::size_t message_bytes) {
  message_bytes_ = message_bytes;
  inbox_ = static_cast<char*>(shmem_malloc(ranks() * message_bytes));
  if (inbox_ != nullptr) return;
  throw std::runtime_error("the symmetric heap is too small for " + std::to_string(ranks() * message_bytes) +
                           " bytes on each rank; raise SHMEM_SYMMETRIC_SIZE (in Open MPI, "
                           "SHMEM_SYMMETRIC_HEAP_SIZE), or use more ranks");
}

const void* ShmemExchange::all_to_all(const void* messages) {
  // A peer may still be reading the last call's messages.
  shmem_barrier_all();
  // Each rank starts with another peer, so that none is sent to by all at once.
  for (unsigned step = 0; step < ranks(); ++step) {
    const unsigned peer = (rank() + step) % ranks();
    shmem_putmem(inbox_ + rank() * message_bytes_, static_cast<const char*>(messages) + peer * message_bytes_,
                 message_bytes_, static_cast<int>(peer));
  }
  shmem_barrier_all();
  return inbox_;
}

}  // namespace slab
