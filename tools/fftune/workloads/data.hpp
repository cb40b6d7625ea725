// The data of one built-in workload on one problem, and the answer that is expected.
//
// The input repeats after a prime number of rows. So a few rows of reference serve a batch of any size, and a kernel
// that mixes up rows by any usual stride is still caught.
#pragma once

#include <string>

#include "model/candidate.hpp"
#include "workloads/workload.hpp"

namespace fftune::tool {

class WorkloadData {
 public:
  WorkloadData(const Problem& problem, Workload workload, const Dft& dft);

  Workload workload() const { return workload_; }

  /// One period of rows, as the GPU stores them.
  const std::string& input() const { return input_; }

  /// One row. Empty unless the kernel takes one.
  const std::string& filter() const { return filter_; }

  /// The same, in the order that this implementation leaves the bins in.
  std::string filter_for(const Problem& problem, const Implementation& implementation) const;

  size_t input_row_bytes() const { return input_.size() / period_; }

  size_t output_row_bytes() const { return expected_.size() / period_ * byte_size(type_); }

  /// Values in a row.
  size_t output_length() const { return output_length_; }

  /// Compares whole rows of output, the first of which is row `first_row` of the batch.
  void compare(std::uint64_t first_row, std::string_view rows, Deviation& deviation) const;

  /// The relative L2 error above which the output is wrong.
  double tolerance() const { return tolerance_; }

 private:
  Workload workload_;
  NumberType type_;
  size_t output_length_;
  size_t period_;
  double tolerance_;
  std::string input_;
  std::string filter_;
  Numbers expected_;
};

}  // namespace fftune::tool
