#include "system/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include "system/error.hpp"

namespace fftune::tool {

SharedLibrary::SharedLibrary(const std::vector<std::filesystem::path>& candidates) {
  std::string cause;
  for (const std::filesystem::path& candidate : candidates) {
    handle_ = dlopen(candidate.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (handle_ != nullptr) return;
    if (cause.empty()) cause = dlerror();
  }
  throw bad_environment("cannot load {}", cause);
}

std::filesystem::path SharedLibrary::file() const {
  const link_map* map = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, &map);
  return std::filesystem::weakly_canonical(map->l_name);
}

void* SharedLibrary::address(const char* symbol) const {
  void* found = dlsym(handle_, symbol);
  return found != nullptr ? found : throw bad_environment("{} has no {}", file().string(), symbol);
}

}  // namespace fftune::tool
