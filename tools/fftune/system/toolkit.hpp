// Finds the parts of the CUDA Toolkit that fftune uses without linking them. Headers must match their compiler, so
// the toolkit of the NVRTC in this process comes first: after a move to another machine, or in a wheel, it is not the
// one that fftune was built with. That one is next, and then the usual one.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace fftune::tool {

std::vector<std::filesystem::path> toolkit_include_folders();

/// Looks in the `preferred` folders first.
std::optional<std::filesystem::path> find_nvcc(const std::vector<std::filesystem::path>& preferred = {});

std::optional<std::filesystem::path> find_nvrtc();

}  // namespace fftune::tool
