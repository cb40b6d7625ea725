#include "system/locations.hpp"

#include "system/build_settings.hpp"
#include "system/error.hpp"

namespace fftune::tool {
namespace {

std::filesystem::path& folder_of_programs() {
  static std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  return folder;
}

}  // namespace

std::filesystem::path executable_folder() {
  return folder_of_programs();
}

void set_executable_folder(const std::filesystem::path& folder) {
  folder_of_programs() = folder;
}

std::filesystem::path data_folder() {
  const std::filesystem::path base = executable_folder();
  for (const char* relative : {kInstalledDataFolder, kCheckoutFolder}) {
    if (exists(base / relative / "kernels/include/fftune")) return canonical(base / relative);
  }
  throw bad_environment("fftune's data is not in {}; run it from its build folder, or use cmake --install",
                        (base / kInstalledDataFolder).lexically_normal().string());
}

}  // namespace fftune::tool
