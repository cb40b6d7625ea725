// What a user's kernel is launched on.
#pragma once

#include <string>

#include "model/program.hpp"
#include "workloads/numbers.hpp"

namespace fftune::tool {

/// Repeated, it is what the buffer holds before a launch. Each `position` in the argument list has random numbers of
/// its own.
std::string initial_pattern(const BufferArgument& buffer, size_t position);

std::string scalar_bytes(const ScalarArgument& scalar);

/// One output against another. See kernels/workloads/compare.cuh.
struct OutputComparison {
  Deviation deviation;
  bool is_identical = false;
};

/// Its one kernel compares two buffers of this type.
Program comparison_program(NumberType type, unsigned sm);

/// Throws if nothing could be learnt from comparing with a reference: it is untouched, all zero, or not finite. It is
/// given how the reference compares with the buffer's initial content, and with itself.
void check_reference(const BufferArgument& buffer, const OutputComparison& with_initial,
                     const OutputComparison& with_itself);

}  // namespace fftune::tool
