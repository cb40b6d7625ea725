#pragma once

#include <filesystem>

#include "backend/library.hpp"

namespace fftune::tool {

/// Without a folder, cuFFTDx is pip's. Throws if it is not found.
std::unique_ptr<Library> open_library(Backend backend, const std::optional<std::filesystem::path>& cufftdx_folder);

}  // namespace fftune::tool
