// A 3D complex transform in single precision, in place, of an array that the ranks share as slabs:
//
//   SlabFft fft(decomposition, *transport);
//   // fill fft.data() with this rank's planes of x, as [x][y][z]
//   fft.transform(fft_direction::forward);  // now it holds this rank's planes of z, as [z][y][x]
//   fft.transform(fft_direction::inverse, 1.0F / extent.points());
#pragma once

#include "plan.hpp"
#include "transport.hpp"

namespace slab {

class SlabFft {
 public:
  /// All ranks make one together. The transport must outlive it, and serves no other.
  SlabFft(const Decomposition& decomposition, Transport& transport);

  /// This rank's slab, in device memory.
  float2* data() const { return slab_.get(); }

  Layout layout() const { return layout_; }

  /// For a caller that has filled the slab anew.
  void set_layout(Layout layout) { layout_ = layout; }

  /// All ranks call it together. It works from either layout, and leaves the other. The result is unnormalised but for
  /// `scale`, and ready for later work on the default stream.
  void transform(fft_direction direction, float scale = 1);

  const Plan& plan(Layout from) const { return plans_.at(from); }

 private:
  Transport& transport_;
  Owned<float2> slab_;
  Owned<float2*> parts_;  ///< the outboxes, and then the slab
  std::map<Layout, Plan> plans_;
  Layout layout_ = Layout::xyz;
};

}  // namespace slab
