// The data of one built-in workload on one problem, and the answer that is expected.
//
// The input repeats after a prime number of rows. So a few rows of reference serve a batch of any size, and a kernel
// that mixes up rows by any usual stride is still caught.
#pragma once

#include <string>

#include "worker/protocol.hpp"
#include "worker/reference.hpp"

namespace fftune::tool {

/// How often `resident` repeats, and by what it scales.
struct Repetition {
  unsigned repeats = 1;
  double factor = 1;
};

/// As many repeats as the number format lasts for.
Repetition timed_repetition(const Problem& problem);

/// One repeat, which is what gets compared with the reference.
Repetition verified_repetition(const Problem& problem);

/// FFTs in one repeat of `resident`.
unsigned ffts_per_repeat(const Problem& problem);

class Exercise {
 public:
  Exercise(const Problem& problem, Workload workload, const Dft& dft);

  Workload workload() const { return workload_; }

  /// One period of rows, as the GPU stores them.
  const std::string& input() const { return input_; }

  /// One row. Empty unless the workload is `conv`.
  const std::string& filter() const { return filter_; }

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

/// `ok` with the error, or `wrong` with the reason. It has no time yet.
Timing judge(const Deviation& deviation, double tolerance);

}  // namespace fftune::tool
