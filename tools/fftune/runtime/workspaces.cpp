#include "runtime/workspaces.hpp"

#include <cstring>
#include <fftune/host/workspace_tables.hpp>
#include <fftune/plan/families.hpp>
#include <map>
#include <mutex>

#include "system/shared_library.hpp"

namespace fftune::tool::gpu {
namespace {

/// No back end's `workspace_type` is larger. A launch reads as many bytes as the kernel declares.
constexpr size_t kParameterBytes = 256;

/// See kernels/workloads/workspace_maker.cuh. It returns the CUDA runtime's error codes, which are the driver's.
using MakeWorkspaces = CUresult(void* forward, void* inverse, size_t capacity);

/// The library owns one pair of workspaces, which serves every later launch of its problem.
MakeWorkspaces* load_maker(const std::string& path) {
  static std::mutex mutex;
  static std::map<std::string, CUcontext> homes;
  CUcontext current = nullptr;
  check(driver().cuCtxGetCurrent(&current));
  const std::lock_guard lock(mutex);
  if (homes.emplace(path, current).first->second != current)
    throw answer_is_no("a process can have this workspace of cuFFTDx's on one GPU only");
  return reinterpret_cast<MakeWorkspaces*>(SharedLibrary({path}).address("make_workspaces"));
}

}  // namespace

Workspaces::Workspaces(const WorkspaceSource& source) : forward_(kParameterBytes, '\0'), inverse_(forward_) {
  if (source.maker) {
    check(load_maker(*source.maker)(forward_.data(), inverse_.data(), kParameterBytes));
    return;
  }
  if (!source.plan) return;
  const std::vector<unsigned char> bytes =
      host::workspace_tables(source.problem, *plan::decode(source.problem, *source.plan));
  const CUdeviceptr address = tables_.emplace(std::string(bytes.begin(), bytes.end())).address();
  std::memcpy(forward_.data(), &address, sizeof address);
  inverse_ = forward_;
}

}  // namespace fftune::tool::gpu
