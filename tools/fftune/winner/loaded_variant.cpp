#include "winner/loaded_variant.hpp"

#include <fmt/ranges.h>

#include <cstring>

#include "system/text.hpp"
#include "user_kernel/data.hpp"
#include "user_kernel/kernel_arguments.hpp"

namespace fftune::tool {
namespace {

/// The bytes of the parameter, and zeros after them.
std::uint64_t checked_value(const KernelParameter& parameter, const CallArgument& argument, bool is_in_own_grid) {
  const auto* array = std::get_if<Array>(&argument);
  if (const auto* wanted = std::get_if<ArrayParameter>(&parameter)) {
    if (array == nullptr) throw bad_input("it must be an array, not a number");
    check_array(*wanted, *array, is_in_own_grid);
    return array->address;
  }
  if (array != nullptr) throw bad_input("it must be a number, not an array");
  const std::string bytes =
      scalar_bytes(scalar_of(std::get<NumberParameter>(parameter).type, std::get<long double>(argument)));
  std::uint64_t value = 0;
  std::memcpy(&value, bytes.data(), bytes.size());
  return value;
}

}  // namespace

unsigned gpu_of(std::span<const CallArgument> arguments) {
  std::optional<unsigned> gpu;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const auto* array = std::get_if<Array>(&arguments[index]);
    if (array == nullptr) continue;
    if (!array->gpu) throw bad_input("argument {}: it is not on a GPU", index + 1);
    if (gpu && gpu != array->gpu)
      throw bad_input("argument {}: it is on GPU {}, and those before it on GPU {}", index + 1, *array->gpu, *gpu);
    gpu = array->gpu;
  }
  return gpu ? *gpu : throw bad_input("no argument is an array, so nothing tells the GPU and the stream");
}

LoadedVariant::LoadedVariant(const gpu::VisibleGpu& gpu, const VariantBuild& build, const VariantWriter& writer)
    : variant_(build.variant),
      parameters_(build.parameters),
      has_own_grid_(writer.file().tuning.has_grid),
      own_values_(parameters_.size()) {
  if (parameters_.size() > kMostArguments) throw bad_input("a kernel may have {} arguments at most", kMostArguments);
  const gpu::OutsideCapture outside;
  context_ = gpu.retain_context();
  const gpu::CurrentContext current(context_);
  kernel_.emplace(module_.emplace(build.binary.cubin).function(build.binary.kernels.front().symbol), *variant_.launch);
  for (size_t index = 0; index < parameters_.size(); ++index) {
    if (const auto* scalar = std::get_if<ScalarArgument>(&parameters_[index])) {
      own_values_[index] = scalar_bytes(*scalar);
    } else if (const auto* workspace = std::get_if<WorkspaceArgument>(&parameters_[index])) {
      const WorkspaceSource source = build_workspace(writer, variant_, workspace->fft);
      own_values_[index] = workspaces_.emplace_back(source).parameter(source.problem.direction);
    } else {
      ++given_count_;
    }
  }
}

Extent LoadedVariant::checked_grid(const std::optional<WantedGrid>& wanted) const {
  const LaunchShape& shape = kernel_->shape();
  if (!wanted) return has_own_grid_ ? shape.grid : throw bad_input("the kernel has no grid of its own; give grid=");
  Extent grid{};
  for (size_t axis = 0; axis < grid.size(); ++axis) {
    if ((*wanted)[axis] < 0 || (*wanted)[axis] > kLargestGrid[axis])
      throw bad_input("the grid is {}, and may be from 0 to {}", fmt::join(*wanted, " x "),
                      fmt::join(kLargestGrid, " x "));
    grid[axis] = static_cast<unsigned>((*wanted)[axis]);
  }
  check_cluster_divides(shape.cluster, grid);
  return grid;
}

void LoadedVariant::launch(std::span<const CallArgument> arguments, const std::optional<WantedGrid>& grid,
                           CUstream stream) const {
  if (arguments.size() != given_count_)
    throw bad_input("the kernel takes {}, not {}", counted(given_count_, "argument"), arguments.size());
  const Extent blocks = checked_grid(grid);
  std::array<std::uint64_t, kMostArguments> values;
  std::array<void*, kMostArguments> addresses;
  for (size_t index = 0, given = 0; index < parameters_.size(); ++index) {
    if (!own_values_[index].empty()) {
      // The driver only reads it.
      addresses[index] = const_cast<char*>(own_values_[index].data());
      continue;
    }
    // Not `at_place`, whose label would be formatted in every call.
    try {
      values[index] = checked_value(parameters_[index], arguments[given++], !grid);
    } catch (const Error& error) {
      throw bad_input("argument {}: {}", given, error.what());
    }
    addresses[index] = &values[index];
  }
  if (std::ranges::count(blocks, 0U) > 0) return;
  const gpu::CurrentContext current(context_);
  kernel_->launch(blocks, {addresses.data(), parameters_.size()}, stream);
}

}  // namespace fftune::tool
