#include "runtime/link.hpp"

#include <nvJitLink.h>

#include "runtime/nvrtc.hpp"
#include "system/error.hpp"
#include "system/toolkit.hpp"

namespace fftune::tool {
namespace {

struct NvJitLink {
  SharedLibrary library = toolkit_library(fmt::format("libnvJitLink.so.{}", kLinkingCudaMajor), "nvjitlink");
  FFTUNE_FUNCTION_OF(library, nvJitLinkAddData);
  FFTUNE_FUNCTION_OF(library, nvJitLinkComplete);
  FFTUNE_FUNCTION_OF(library, nvJitLinkCreate);
  FFTUNE_FUNCTION_OF(library, nvJitLinkDestroy);
  FFTUNE_FUNCTION_OF(library, nvJitLinkGetErrorLog);
  FFTUNE_FUNCTION_OF(library, nvJitLinkGetErrorLogSize);
  FFTUNE_FUNCTION_OF(library, nvJitLinkGetInfoLog);
  FFTUNE_FUNCTION_OF(library, nvJitLinkGetInfoLogSize);
  FFTUNE_FUNCTION_OF(library, nvJitLinkGetLinkedCubin);
  FFTUNE_FUNCTION_OF(library, nvJitLinkGetLinkedCubinSize);
};

void check_linker(nvJitLinkResult result) {
  if (result != NVJITLINK_SUCCESS) throw bad_environment("nvJitLink failed with status {}", static_cast<int>(result));
}

class Linker {
 public:
  explicit Linker(unsigned sm) {
    const std::string architecture = fmt::format("-arch=sm_{}", sm / 10);
    // A hit in the driver's own cache would come without ptxas's report.
    std::array options{architecture.c_str(), "-lto", "-Xptxas=-v", "-no-cache", "-optimize-unused-variables"};
    check_linker(functions_.nvJitLinkCreate(&handle_, options.size(), options.data()));
  }

  Linker(const Linker&) = delete;
  Linker& operator=(const Linker&) = delete;

  ~Linker() { functions_.nvJitLinkDestroy(&handle_); }

  /// A module is refused only if its compiler is newer than the linker.
  void add(const std::string& module) {
    if (functions_.nvJitLinkAddData(handle_, NVJITLINK_INPUT_LTOIR, module.data(), module.size(), "module") !=
        NVJITLINK_SUCCESS)
      throw bad_environment("nvJitLink does not take NVRTC's code; both must be of one CUDA Toolkit");
  }

  /// Returns false if the modules are at fault.
  bool run() { return functions_.nvJitLinkComplete(handle_) == NVJITLINK_SUCCESS; }

  std::string errors() const { return text(functions_.nvJitLinkGetErrorLogSize, functions_.nvJitLinkGetErrorLog); }

  std::string report() const { return text(functions_.nvJitLinkGetInfoLogSize, functions_.nvJitLinkGetInfoLog); }

  std::string cubin() const {
    size_t size = 0;
    check_linker(functions_.nvJitLinkGetLinkedCubinSize(handle_, &size));
    std::string bytes(size, '\0');
    check_linker(functions_.nvJitLinkGetLinkedCubin(handle_, bytes.data()));
    return bytes;
  }

 private:
  std::string text(nvJitLinkResult (*get_size)(nvJitLinkHandle, size_t*),
                   nvJitLinkResult (*get)(nvJitLinkHandle, char*)) const {
    size_t size = 0;
    check_linker(get_size(handle_, &size));
    std::string log(size + 1, '\0');
    if (size > 0) check_linker(get(handle_, log.data()));
    std::erase(log, '\0');
    return log;
  }

  NvJitLink functions_;
  nvJitLinkHandle handle_ = nullptr;
};

}  // namespace

void check_can_link() {
  if (nvrtc_version().first == kLinkingCudaMajor) return;
  throw bad_environment(
      "libmathdx needs the NVRTC of CUDA {}, and this is {}; name that one in FFTUNE_NVRTC, or use cuFFTDx's headers",
      kLinkingCudaMajor, nvrtc_release());
}

std::variant<Cubin, CompileFailure> link_modules(const LtoModules& modules, unsigned sm) {
  Linker linker(sm);
  for (const std::string& module : modules) linker.add(module);
  if (!linker.run()) return CompileFailure{linker.errors()};
  return Cubin{linker.cubin(), linker.report()};
}

}  // namespace fftune::tool
