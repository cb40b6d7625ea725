// What a sweep tries.
#pragma once

#include "model/measurement.hpp"

namespace fftune::tool {

/// A candidate of a problem, or a variant of a user's kernel with the candidate of its leading FFT.
struct Point {
  Candidate candidate;
  std::shared_ptr<const Variant> variant;

  auto operator<=>(const Point& other) const { return candidate_key(*this) <=> candidate_key(other); }

  bool operator==(const Point& other) const { return candidate_key(*this) == candidate_key(other); }
};

/// Of a measurement or a ranked candidate.
template <class Row>
Point point_of(const Row& row) {
  return {row.candidate, row.variant};
}

}  // namespace fftune::tool
