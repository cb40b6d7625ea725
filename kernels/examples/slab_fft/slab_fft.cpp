#include "slab_fft.hpp"

namespace slab {

SlabFft::SlabFft(const Decomposition& decomposition, Transport& transport)
    : transport_(transport), parts_(device_array<float2*>(transport.ranks() + 1)) {
  const Mailboxes mailboxes = transport.open(decomposition.message_points());
  slab_ = device_array<float2>(decomposition.slab_points());
  std::vector<float2*> parts = mailboxes.outboxes;
  parts.push_back(data());
  copy(parts_.get(), parts.data(), parts.size());
  const Buffers buffers{data(), mailboxes.inbox, parts_.get(), parts_.get() + transport.ranks()};
  for (const Layout from : {Layout::xyz, Layout::zyx}) plans_.emplace(from, Plan(decomposition.passes(from), buffers));
}

void SlabFft::transform(fft_direction direction, float scale) {
  transport_.begin_exchange();
  plan(layout_).scatter(direction, scale);
  transport_.end_exchange();
  plan(layout_).turn_and_finish(direction);
  layout_ = reversed(layout_);
}

}  // namespace slab
