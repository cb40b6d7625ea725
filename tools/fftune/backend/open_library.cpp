#include "backend/open_library.hpp"

#include "backend/cufftdx/library.hpp"
#include "backend/native/library.hpp"

namespace fftune::tool {

std::unique_ptr<Library> open_library(Backend backend, const std::optional<std::filesystem::path>& cufftdx_folder) {
  if (backend == Backend::native) return native::open_library();
  return cufftdx::open_library(cufftdx::find_install(cufftdx_folder));
}

}  // namespace fftune::tool
