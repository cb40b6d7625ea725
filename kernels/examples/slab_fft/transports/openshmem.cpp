// Standard OpenSHMEM, whose heap is host memory: the kernel packs the messages on the GPU, and they travel by the host.

#include "../support.hpp"
#include "../transport.hpp"
#include "shmem_exchange.hpp"

namespace slab {
namespace {

class OpenShmemTransport final : public Transport {
 public:
  /// OpenSHMEM starts first. Open MPI takes CUDA's mappings for static data, and crashes on their number.
  OpenShmemTransport() { take_local_gpu(); }

  unsigned rank() const override { return exchange_.rank(); }

  unsigned ranks() const override { return exchange_.ranks(); }

  /// Once the messages are on the host, the outboxes are free to become the inbox.
  Mailboxes open(std::size_t message_points) override {
    if (ranks() > 1) {
      exchange_.open(message_points * sizeof(float2));
      staged_.resize(ranks() * message_points);
    }
    messages_ = device_array<float2>(ranks() * message_points);
    Mailboxes mailboxes{messages_.get(), {}};
    for (unsigned peer = 0; peer < ranks(); ++peer)
      mailboxes.outboxes.push_back(messages_.get() + peer * message_points);
    return mailboxes;
  }

  void begin_exchange() override {}

  void end_exchange() override {
    if (ranks() == 1) return;
    copy(staged_.data(), messages_.get(), staged_.size());
    copy(messages_.get(), static_cast<const float2*>(exchange_.all_to_all(staged_.data())), staged_.size());
  }

 private:
  ShmemExchange exchange_;
  Owned<float2> messages_;
  std::vector<float2> staged_;
};

}  // namespace

std::unique_ptr<Transport> join_ranks() {
  return std::make_unique<OpenShmemTransport>();
}

}  // namespace slab
