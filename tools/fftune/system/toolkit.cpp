#include "system/toolkit.hpp"

#include <algorithm>

#include "system/build_settings.hpp"
#include "system/environment.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

/// The one that was chosen, and later the one that was loaded.
std::optional<fs::path>& known_nvrtc() {
  static std::optional<fs::path> file = environment_variable("FFTUNE_NVRTC");
  return file;
}

std::optional<fs::path> first_existing(const std::vector<fs::path>& files) {
  const auto found = std::ranges::find_if(files, [](const fs::path& file) { return exists(file); });
  return found == files.end() ? std::nullopt : std::optional(*found);
}

/// `relatives` are the places where a toolkit may have the file.
std::optional<fs::path> toolkit_file(const fs::path& built, const std::vector<fs::path>& relatives) {
  fs::path above = known_nvrtc().value_or("");
  if (std::error_code gone; fs::equivalent(above, kBuiltNvrtc, gone)) above.clear();
  std::vector<fs::path> files;
  for (; above.has_relative_path(); above = above.parent_path()) {
    for (const fs::path& relative : relatives) files.push_back(above.parent_path() / relative);
  }
  files.push_back(built);
  files.push_back("/usr/local/cuda" / relatives.front());
  return first_existing(files);
}

SharedLibrary load_nvrtc() {
  if (known_nvrtc()) return SharedLibrary({*known_nvrtc()});
  std::vector<fs::path> candidates{"libnvrtc.so.13", "libnvrtc.so.12"};
  if (kBuiltCudaMajor == 12) std::ranges::reverse(candidates);
  if (const auto file = find_nvrtc()) candidates.insert(candidates.begin() + 1, *file);
  return SharedLibrary(candidates);
}

/// NVRTC opens its builtins by name, and pip's does not look beside itself.
void load_builtins(const fs::path& nvrtc) {
  for (const fs::path& file : fs::directory_iterator(nvrtc.parent_path())) {
    if (file.filename().string().starts_with("libnvrtc-builtins.so.")) SharedLibrary({file});
  }
}

}  // namespace

void choose_nvrtc(const fs::path& file) {
  known_nvrtc() = file;
}

const SharedLibrary& nvrtc_library() {
  static const SharedLibrary library = [] {
    const SharedLibrary loaded = load_nvrtc();
    known_nvrtc() = loaded.file();
    load_builtins(loaded.file());
    return loaded;
  }();
  return library;
}

SharedLibrary toolkit_library(const std::string& file, const std::string& package) {
  const fs::path folder = nvrtc_library().file().parent_path();
  const auto beside = first_existing({folder / file, folder / "../.." / package / "lib" / file});
  return SharedLibrary({beside.value_or(file)});
}

std::vector<fs::path> toolkit_include_folders() {
  nvrtc_library();
  const fs::path built = fs::path(kBuiltIncludeFolder) / "cuda_fp16.h";
  const fs::path folder =
      toolkit_file(built, {"include/cuda_fp16.h", "cuda_runtime/include/cuda_fp16.h"}).value_or(built).parent_path();
  if (exists(folder / "cuda/std")) return {folder};
  // PyTorch for CUDA 12 brings no libcu++. That of CUDA 13, which pip may then have added, serves both.
  const fs::path packages = folder.parent_path().parent_path();
  const auto cccl = first_existing({folder / "cccl", packages / "cuda_cccl/include", packages / "cu13/include/cccl"});
  return cccl ? std::vector{folder, *cccl} : std::vector{folder};
}

std::optional<fs::path> find_nvcc(const std::vector<fs::path>& preferred) {
  for (const fs::path& folder : preferred) {
    if (exists(folder / "nvcc")) return folder / "nvcc";
  }
  return toolkit_file(kBuiltNvcc, {"bin/nvcc"});
}

std::optional<fs::path> find_nvrtc() {
  return known_nvrtc() ? known_nvrtc() : toolkit_file(kBuiltNvrtc, {"lib64/libnvrtc.so"});
}

}  // namespace fftune::tool
