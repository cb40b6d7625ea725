// nvJitLink, for a program whose kernels call functions that a library generates. It needs no GPU and no driver.
#pragma once

#include "model/program.hpp"

namespace fftune::tool {

struct Cubin {
  std::string bytes;
  std::string log;  ///< with ptxas's report
};

/// Throws unless this NVRTC's code can be linked.
void check_can_link();

/// Optimises the modules as one, so that the functions are inlined.
std::variant<Cubin, CompileFailure> link_modules(const LtoModules& modules, unsigned sm);

}  // namespace fftune::tool
