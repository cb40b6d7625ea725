// The parts of the CUDA Toolkit that the worker uses without linking them.
#pragma once

#include <filesystem>
#include <vector>

namespace fftune::tool {

/// Those of the toolkit that the worker was built with. Where that is gone, as after a move to another machine, those
/// of the toolkit whose NVRTC was loaded.
std::vector<std::filesystem::path> toolkit_include_folders();
std::filesystem::path nvcc_path();

}  // namespace fftune::tool
