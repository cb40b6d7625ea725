// Where fftune's own files are. Nothing here is absolute, so a checkout or an install can be moved.
#pragma once

#include <filesystem>

namespace fftune::tool {

std::filesystem::path executable_folder();

/// For a process that is not one of fftune's programs: where those are. Call it before anything else here.
void set_executable_folder(const std::filesystem::path& folder);

/// The folder that holds `kernels/`, `db/` and `generated/`: the checkout, or `share/fftune` once installed.
std::filesystem::path data_folder();

}  // namespace fftune::tool
