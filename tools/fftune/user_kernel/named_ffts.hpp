// The object `ffts` in the JSON file of a user's kernel.
#pragma once

#include "user_kernel/json_file.hpp"
#include "user_kernel/tuning.hpp"

namespace fftune::tool {

/// One for each place in the lists of sizes, with no arguments yet. Throws bad input.
std::vector<SizedKernel> read_named_ffts(const JsonFile& file, const JsonField& field);

}  // namespace fftune::tool
