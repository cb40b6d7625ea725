// Where measurements are read from, a few at a time, so that memory does not grow with their number.
#pragma once

#include <set>
#include <vector>

#include "model/measurement.hpp"

namespace fftune::tool {

/// All problems of one precision that execute one size. A record draws on no problem outside its size group.
struct SizeGroup {
  Precision precision;
  unsigned executed_size;

  auto operator<=>(const SizeGroup&) const = default;
};

inline SizeGroup size_group_of(const Problem& problem) {
  return {problem.precision, plan::executed_size(problem)};
}

class Source {
 public:
  virtual ~Source() = default;

  virtual std::vector<Run> runs() const = 0;
  virtual std::set<SizeGroup> size_groups() const = 0;
  /// In no particular order.
  virtual std::vector<Measurement> read(const SizeGroup& size_group) const = 0;
};

}  // namespace fftune::tool
