// Puts a user's kernel into the program in which a candidate is timed.
#pragma once

#include "backends/library.hpp"
#include "model/program.hpp"
#include "user_kernel/kernel_file.hpp"

namespace fftune::tool {

/// Version 1. Follows the declarations of FFT and IFFT.
void append_user_kernel(const KernelFile& file, const Library& library, Program& program);

/// Follows the declarations of the FFTs, whose names `ffts` has. The user's macros come last, where they cannot upset a
/// header of ours.
void append_source(const KernelFile& file, const Library& library, const std::vector<Argument>& arguments,
                   const std::vector<std::string>& ffts, Program& program);

std::string macro_definitions(const KernelFile& file);

/// Fails to compile unless the kernel takes the arguments that `append_source` was given.
std::string signature_check(const KernelFile& file, std::string_view expression);

/// NVRTC has no standard library. Each of these gives libcu++'s version of a header under the standard name, in the
/// namespace `std`.
std::vector<Header> standard_headers();

}  // namespace fftune::tool
