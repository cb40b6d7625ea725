// Puts a user's kernel into the program in which a variant is timed.
#pragma once

#include "model/program.hpp"
#include "user_kernel/kernel_file.hpp"

namespace fftune::tool {

/// Follows the declarations of the FFTs, whose names `ffts` has. The user's macros come last, where they cannot upset a
/// header of ours.
void append_source(const KernelFile& file, const std::vector<Argument>& arguments, const std::vector<std::string>& ffts,
                   Program& program);

/// Whether the kernel could depend on more of the library than its tuned FFTs, which are pinned. In doubt it does,
/// which only compiles a tenth slower.
bool may_consult_records(const KernelFile& file);

std::string macro_definitions(const KernelFile& file);

/// Fails to compile unless the kernel takes the arguments that `append_source` was given.
std::string signature_check(const KernelFile& file, std::string_view expression);

/// NVRTC has no standard library. Each of these gives libcu++'s version of a header under the standard name, in the
/// namespace `std`.
std::vector<Header> standard_headers();

}  // namespace fftune::tool
