// The transform from one layout, with the block shapes and the schedule that were fastest on this GPU.
#pragma once

#include <map>
#include <string>

#include "launches.hpp"

namespace slab {

/// All in device memory.
struct Buffers {
  float2* slab;
  float2* inbox;
  float2* const* outboxes;
  float2* const* slab_as_part;
};

class Plan {
 public:
  /// Times its options, which overwrites the slab and the outboxes.
  Plan(const Passes& passes, const Buffers& buffers);

  /// From the slab to the outboxes.
  void scatter(fft_direction direction, float scale) const;

  /// From the inbox to the slab.
  void turn_and_finish(fft_direction direction) const { graphs_.at(direction).launch(); }

  /// The times of all options, as a table.
  const std::string& survey() const { return survey_; }

 private:
  void choose_scatter();
  void choose_planes(const PassArguments& turn, const PassArguments& finish);

  PassArguments scatter_arguments_;
  BlockShape scatter_shape_{};
  std::map<fft_direction, PlaneGraph> graphs_;
  std::string survey_;
};

}  // namespace slab
