// One variant of a user's kernel on one GPU, with its workspaces, ready to be called.
#pragma once

#include <deque>

#include "runtime/context.hpp"
#include "runtime/kernel.hpp"
#include "runtime/workspaces.hpp"
#include "winner/build.hpp"

namespace fftune::tool {

/// A long double holds every integer of 64 bits.
using CallArgument = std::variant<Array, long double>;

/// As a caller gives it, and so not yet checked.
using WantedGrid = std::array<std::int64_t, 3>;

/// The GPU that all the arrays are on. Throws bad input if there is no such one.
unsigned gpu_of(std::span<const CallArgument> arguments);

class LoadedVariant {
 public:
  /// It leaves alone any stream that is being captured.
  LoadedVariant(const gpu::VisibleGpu& gpu, const VariantBuild& build, const VariantWriter& writer);

  const Variant& variant() const { return variant_; }

  /// Throws bad input, and launches nothing, unless the arguments and the grid suit the kernel. An empty grid is no
  /// launch and no error.
  void launch(std::span<const CallArgument> arguments, const std::optional<WantedGrid>& grid, CUstream stream) const;

 private:
  Extent checked_grid(const std::optional<WantedGrid>& wanted) const;

  Variant variant_;
  std::vector<KernelParameter> parameters_;
  size_t given_count_ = 0;  ///< of the parameters, those that the caller gives
  bool has_own_grid_;
  CUcontext context_;
  std::optional<gpu::Module> module_;
  std::optional<gpu::Kernel> kernel_;
  std::deque<gpu::Workspaces> workspaces_;
  std::vector<std::string> own_values_;  ///< the bytes of each parameter that the caller does not give
};

}  // namespace fftune::tool
