#include "compilation.hpp"

#include <nvrtc.h>

#include <memory>
#include <stdexcept>

namespace fftune::test {
namespace {

template <class GetSize, class Get>
std::string fetch(nvrtcProgram program, GetSize get_size, Get get) {
  std::size_t size = 0;
  get_size(program, &size);
  std::string result(size, '\0');
  get(program, result.data());
  return result;
}

}  // namespace

Compilation compile(const std::string& source, const std::string& kernel, unsigned sm,
                    std::vector<std::string> options) {
  options.insert(options.end(), {"-std=c++17", "-arch=sm_" + std::to_string(sm / 10)});
  std::vector<const char*> words;
  words.reserve(options.size());
  for (const std::string& option : options) words.push_back(option.c_str());

  nvrtcProgram raw = nullptr;
  nvrtcCreateProgram(&raw, source.c_str(), "case.cu", 0, nullptr, nullptr);
  const std::shared_ptr<_nvrtcProgram> program(raw, [](nvrtcProgram owned) { nvrtcDestroyProgram(&owned); });
  if (!kernel.empty()) nvrtcAddNameExpression(raw, kernel.c_str());
  const nvrtcResult result = nvrtcCompileProgram(raw, static_cast<int>(words.size()), words.data());
  const std::string log = fetch(raw, nvrtcGetProgramLogSize, nvrtcGetProgramLog);
  if (result != NVRTC_SUCCESS || log.find("warning") != std::string::npos) throw std::runtime_error(log);
  const char* lowered = "";
  if (!kernel.empty()) nvrtcGetLoweredName(raw, kernel.c_str(), &lowered);
  return {log, fetch(raw, nvrtcGetCUBINSize, nvrtcGetCUBIN), lowered};
}

}  // namespace fftune::test
