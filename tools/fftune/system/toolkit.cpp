#include "system/toolkit.hpp"

#include <dlfcn.h>

#include "system/build_settings.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

/// The NVRTC in this process, unless it is the one that fftune was built with.
std::optional<fs::path> other_nvrtc() {
  Dl_info nvrtc{};
  if (dladdr(dlsym(RTLD_DEFAULT, "nvrtcVersion"), &nvrtc) == 0) return std::nullopt;
  if (std::error_code gone; fs::equivalent(nvrtc.dli_fname, kBuiltNvrtc, gone)) return std::nullopt;
  return fs::canonical(nvrtc.dli_fname);
}

std::optional<fs::path> toolkit_file(const fs::path& built, const fs::path& relative) {
  std::vector<fs::path> files;
  for (fs::path above = other_nvrtc().value_or(""); above.has_relative_path(); above = above.parent_path()) {
    files.push_back(above.parent_path() / relative);
  }
  files.push_back(built);
  files.push_back("/usr/local/cuda" / relative);
  const auto found = std::ranges::find_if(files, [](const fs::path& file) { return exists(file); });
  return found == files.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

std::vector<fs::path> toolkit_include_folders() {
  const fs::path built = fs::path(kBuiltIncludeFolder) / "cuda_fp16.h";
  const fs::path folder = toolkit_file(built, "include/cuda_fp16.h").value_or(built).parent_path();
  if (exists(folder / "cccl")) return {folder, folder / "cccl"};
  return {folder};
}

std::optional<fs::path> find_nvcc(const std::vector<fs::path>& preferred) {
  for (const fs::path& folder : preferred) {
    if (exists(folder / "nvcc")) return folder / "nvcc";
  }
  return toolkit_file(kBuiltNvcc, "bin/nvcc");
}

std::optional<fs::path> find_nvrtc() {
  return toolkit_file(kBuiltNvrtc, "lib64/libnvrtc.so");
}

}  // namespace fftune::tool
