// What the preprocessor would make of a tuned parameter.
#pragma once

#include "user_kernel/kernel_file.hpp"

namespace fftune::tool {

/// A parameter is no macro. A condition would take it for 0, and a default would replace it, in silence. Throws bad
/// input with the source and the line.
void refuse_parameters_in_directives(const KernelFile& file);

}  // namespace fftune::tool
