// Where measurements are read from, a few at a time, so that memory does not grow with their number.
#pragma once

#include <set>
#include <vector>

#include "model/measurement.hpp"

namespace fftune::tool {

/// All problems of one precision that execute one size. A record draws on no problem outside its family.
struct Family {
  Precision precision;
  unsigned executed_size;

  auto operator<=>(const Family&) const = default;
};

inline Family family_of(const Problem& problem) {
  return {problem.precision, plan::executed_size(problem)};
}

class Source {
 public:
  virtual ~Source() = default;

  virtual std::vector<Run> runs() const = 0;
  virtual std::set<Family> families() const = 0;
  /// In no particular order.
  virtual std::vector<Measurement> read(const Family& family) const = 0;
};

}  // namespace fftune::tool
