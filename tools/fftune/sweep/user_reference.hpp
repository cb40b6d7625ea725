// Prepares the sweep of a user's kernel: compiles it once, and finds the output that all candidates must match.
#pragma once

#include "backend/program.hpp"
#include "sweep/machine.hpp"

namespace fftune::tool {

struct UserReference {
  UserKernel kernel;
  std::optional<unsigned> most_ffts_per_block;  ///< if its static shared memory grows with them
  std::optional<UserSetup> setup;               ///< empty if nothing is to be timed
};

/// Throws if the source does not compile, after printing the compiler's log, and
/// if the reference cannot be trusted.
UserReference make_user_reference(const ProgramWriter& writer, const Library& library, const Scope& scope,
                                  Workers& workers, const Machine& machine);

/// As far as the file tells, which is without the kernel's static shared memory.
UserKernel declared_kernel(const KernelFile& file);

}  // namespace fftune::tool
