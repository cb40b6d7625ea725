// nvcc, for the host code that NVRTC cannot build.
#pragma once

#include "model/program.hpp"
#include "runtime/inputs.hpp"

namespace fftune::tool {

struct HostLibrary {
  std::optional<std::string> bytes;  ///< of a shared library; empty if the source is at fault
  std::string log;
  Inputs inputs;
};

HostLibrary build_library(const Unit& unit);

}  // namespace fftune::tool
