// Writes a workspace's tables in the kernels' precision.
#pragma once

#include <cstring>
#include <vector>

#include "../device/value.hpp"
#include "../plan/plan.hpp"

namespace fftune_impl::host {

/// Each is cos − i·sin, of any magnitude.
using Turns = std::vector<plan::Turn>;

/// The forward transform divided by its length, by the plan's stages with each butterfly as a plain sum.
inline Turns scaled_spectrum(Turns values, const plan::Plan& plan) {
  Turns roots(plan.length);
  for (unsigned k = 0; k < plan.length; ++k) roots[k] = plan::turn(k, plan.length);
  Turns next(plan.length);
  for (unsigned s = 0; s < plan.stage_count; ++s, values.swap(next)) {
    const plan::Stage stage = plan::stage(plan, s);
    const unsigned group = stage.span * stage.radix;
    for (unsigned to = 0; to < plan.length; ++to) {
      const unsigned butterfly = to / group * stage.span + to % stage.span;
      long double cos = 0;
      long double sin = 0;
      for (unsigned r = 0; r < stage.radix; ++r) {
        const plan::Turn value = values[butterfly + r * stage.butterflies];
        const plan::Turn root = roots[r * to % group * (plan.length / group)];
        cos += 1.0L * value.cos * root.cos - 1.0L * value.sin * root.sin;
        sin += 1.0L * value.cos * root.sin + 1.0L * value.sin * root.cos;
      }
      next[to] = {static_cast<double>(cos / stage.radix), static_cast<double>(sin / stage.radix)};
    }
  }
  return values;
}

class TableWriter {
 public:
  TableWriter(plan::Precision precision, unsigned bytes) : precision_(precision), bytes_(bytes) {}

  template <class T>
  void write(unsigned offset, const std::vector<T>& entries) {
    std::memcpy(bytes_.data() + offset, entries.data(), entries.size() * sizeof(T));
  }

  void write(unsigned offset, const Turns& turns) {
    if (precision_ == plan::Precision::fp16) write_values<device::HalfPair>(offset, turns);
    if (precision_ == plan::Precision::fp32) write_values<float>(offset, turns);
    if (precision_ == plan::Precision::fp64) write_values<double>(offset, turns);
  }

  const std::vector<unsigned char>& bytes() const { return bytes_; }

 private:
  template <class Part>
  void write_values(unsigned offset, const Turns& turns) {
    std::vector<device::Value<Part>> values(turns.size());
    for (std::size_t i = 0; i < turns.size(); ++i) values[i] = device::to_value<Part>(turns[i]);
    write(offset, values);
  }

  plan::Precision precision_;
  std::vector<unsigned char> bytes_;
};

}  // namespace fftune_impl::host
