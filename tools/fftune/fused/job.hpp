// A grid with element-wise steps on arrays of any strides, as the Python package describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/problem.hpp"

namespace fftune::tool::fused {

/// A number for each transform: `start`, plus a stride for each dimension of the batch.
struct Offset {
  std::int64_t start = 0;
  std::vector<std::int64_t> strides;
  bool is_address = true;  ///< or else an index, to compare with an array's ends
};

/// The bodies of functions in kernels/workloads/fused_steps.cuh, which says what they can use.
struct Steps {
  std::string load;
  std::string multiply;  ///< empty unless it is a convolution
  std::string store;
  bool multiply_stores = false;
  std::vector<std::string> headers;
};

/// Only the problem, the steps and the lengths of the lists are compiled in.
struct Job {
  Problem problem;  ///< but for its SM and its layout
  Steps steps;
  std::vector<std::uint64_t> batch;
  /// The first is that of the first array, which is an output. The transforms mostly run in its order.
  std::vector<Offset> offsets;
  std::vector<std::int64_t> numbers;
  std::vector<unsigned> alignments;  ///< of each array
  /// The least distance between two elements of one transform in the first array.
  std::int64_t element_stride = 1;
  /// Whether that array takes each transform's complex output densely, and in its own order.
  bool stores_densely = false;
  /// Set by `arranged`: the batch's dimensions join into one, and would in a batch of any other size.
  bool is_flat = false;
};

/// The same job with as few dimensions of the batch as its offsets allow, the innermost first, and the layout that
/// suits them. Throws bad input if its parts do not go together.
Job arranged(Job job);

std::uint64_t count_transforms(const Job& job);

/// Of an arranged job: whether the passes may keep their values in the first array.
bool can_work_in_output(const Job& job);

}  // namespace fftune::tool::fused
