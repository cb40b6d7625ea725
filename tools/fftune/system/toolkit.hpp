// Finds the parts of the CUDA Toolkit, none of which fftune links, so that one build serves CUDA 12 and 13. NVRTC
// decides: headers and libraries must match their compiler, so its toolkit comes first. After a move to another
// machine, or in a wheel, that is not the one that fftune was built with. That one is next, and then the usual one.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "system/shared_library.hpp"

namespace fftune::tool {

/// Takes the place of $FFTUNE_NVRTC. Call it before anything else here.
void choose_nvrtc(const std::filesystem::path& file);

/// The file that $FFTUNE_NVRTC names, else the one that the loader finds, else a toolkit's.
const SharedLibrary& nvrtc_library();

/// Another library of NVRTC's toolkit. For CUDA 12, pip has it in a folder named `package`.
SharedLibrary toolkit_library(const std::string& file, const std::string& package);

std::vector<std::filesystem::path> toolkit_include_folders();

// These two load nothing.

/// Looks in the `preferred` folders first.
std::optional<std::filesystem::path> find_nvcc(const std::vector<std::filesystem::path>& preferred = {});

std::optional<std::filesystem::path> find_nvrtc();

}  // namespace fftune::tool
