#include "worker/toolkit.hpp"

#include <dlfcn.h>

#include "system/files.hpp"
#include "worker/built_toolkit.hpp"

namespace fftune::tool {
namespace {

/// `built` if it exists, else the nearest `relative` in a folder above NVRTC. If there is none either, the error that
/// follows names `built`.
fs::path toolkit_file(const fs::path& built, const fs::path& relative) {
  Dl_info nvrtc{};
  if (exists(built) || dladdr(dlsym(RTLD_DEFAULT, "nvrtcVersion"), &nvrtc) == 0) return built;
  for (fs::path above = fs::canonical(nvrtc.dli_fname); above.has_relative_path(); above = above.parent_path()) {
    if (exists(above.parent_path() / relative)) return above.parent_path() / relative;
  }
  return built;
}

}  // namespace

std::vector<fs::path> toolkit_include_folders() {
  const fs::path folder =
      toolkit_file(fs::path(kBuiltIncludeFolder) / "cuda_fp16.h", "include/cuda_fp16.h").parent_path();
  if (exists(folder / "cccl")) return {folder, folder / "cccl"};
  return {folder};
}

fs::path nvcc_path() {
  return toolkit_file(kBuiltNvcc, "bin/nvcc");
}

}  // namespace fftune::tool
