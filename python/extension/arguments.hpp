// Reads the arguments of a call, which must take about as little time as the launch itself.
#pragma once

#include <nanobind/nanobind.h>

#include "winner/loaded_variant.hpp"

namespace fftune::tool::python {

namespace nb = nanobind;

struct Call {
  std::vector<CallArgument> arguments;
  unsigned gpu = 0;
  CUstream stream = nullptr;  ///< the current one of the arrays' library
};

/// Throws bad input if an argument is neither a number nor an array on a GPU, or if the arrays disagree on the GPU or
/// the stream.
Call read_call(const nb::tuple& arguments);

/// None, a whole number, or a sequence of up to three.
std::optional<WantedGrid> read_grid(nb::handle grid);

}  // namespace fftune::tool::python
