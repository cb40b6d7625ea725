// The keys of a kernel's JSON file that say what to tune, and how to launch it.
#pragma once

#include "user_kernel/json_file.hpp"
#include "user_kernel/tuning.hpp"

namespace fftune::tool {

/// `object` is the file's outermost one. Throws bad input.
Tuning read_tuning(const JsonFile& file, JsonObject& object, const std::map<std::string, std::string>& defines,
                   FileUse use);

}  // namespace fftune::tool
