// NVSHMEM: an outbox is a window into the peer's inbox, so the FFT kernel's stores are the whole exchange.
//
// Only the host library is used, so no kernel needs relocatable device code.

#include <nvshmem_host.h>

#include <stdexcept>

#include "../support.hpp"
#include "../transport.hpp"

namespace slab {
namespace {

class NvshmemTransport final : public Transport {
 public:
  NvshmemTransport() {
    take_local_gpu();
    if (nvshmemx_hostlib_init_attr(0, nullptr) != 0) {
      throw std::runtime_error("NVSHMEM did not start; under mpirun, set NVSHMEM_BOOTSTRAP=MPI");
    }
  }

  ~NvshmemTransport() override {
    if (inbox_ != nullptr) nvshmem_free(inbox_);
    nvshmemx_hostlib_finalize();
  }

  unsigned rank() const override { return nvshmem_my_pe(); }

  unsigned ranks() const override { return nvshmem_n_pes(); }

  Mailboxes open(std::size_t message_points) override {
    const std::size_t bytes = ranks() * message_points * sizeof(float2);
    inbox_ = static_cast<float2*>(nvshmem_malloc(bytes));
    if (inbox_ == nullptr) {
      throw std::runtime_error("the symmetric heap is too small for " + std::to_string(bytes) +
                               " bytes on each rank; raise NVSHMEM_SYMMETRIC_SIZE, or use more ranks");
    }
    Mailboxes mailboxes{inbox_, {}};
    for (unsigned peer = 0; peer < ranks(); ++peer) {
      auto* inbox = static_cast<float2*>(nvshmem_ptr(inbox_, static_cast<int>(peer)));
      if (inbox == nullptr) {
        throw std::runtime_error("the GPU of rank " + std::to_string(rank()) + " cannot store to that of rank " +
                                 std::to_string(peer) + "; without NVLink or PCIe peer access, use OpenSHMEM");
      }
      mailboxes.outboxes.push_back(inbox + rank() * message_points);
    }
    return mailboxes;
  }

  /// A peer may still be reading the last exchange's messages.
  void begin_exchange() override { meet(); }

  void end_exchange() override { meet(); }

 private:
  /// The one collective that also works where ranks share a GPU.
  void meet() const {
    if (ranks() == 1) return;
    check(cudaDeviceSynchronize());
    nvshmem_barrier_all();
  }

  float2* inbox_ = nullptr;
};

}  // namespace

std::unique_ptr<Transport> join_ranks() {
  return std::make_unique<NvshmemTransport>();
}

}  // namespace slab
