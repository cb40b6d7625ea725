// Whole transforms from host code, with the caller's own steps fused in. See docs/grid.md.
//
//   using FFT = decltype(Size<1024, 1024>() + Convolution() + SM<900>() + Grid());
//   size_t bytes = FFT::temp_storage_size(batch);
//   cudaError_t error = FFT::convolve(load, multiply, store, batch, {temp, bytes}, stream);
#pragma once

#include "../grid_kernel.hpp"
#include "../plan/grid/launches.hpp"
#include "grid_checks.hpp"
#include "launch.hpp"
#include "temp_storage.hpp"

namespace fftune_impl {
inline namespace FFTUNE_DATABASE_NAMESPACE {
namespace grid_types {

template <class Choice>
inline constexpr plan::grid::Launcher kLauncher{Choice::schedule()};

/// The kernels of one schedule, for one kind of arguments.
template <class Choice, class Load, class Multiply, class Store,
          class Indices = device::IndicesBelow<Choice::schedule().kernels.size>>
class Kernels;

template <class Choice, class Load, class Multiply, class Store, unsigned... Each>
class Kernels<Choice, Load, Multiply, Store, device::Indices<Each...>> {
 public:
  cudaError_t admit(cudaStream_t stream) const {
    cudaError_t error = cudaSuccess;
    for (const host::Kernel& kernel : kernels_) error = error == cudaSuccess ? kernel.admit(stream) : error;
    return error;
  }

  cudaError_t launch(Load& load, Multiply& multiply, Store& store, const plan::grid::Call& call,
                     cudaStream_t stream) const {
    cudaError_t error = cudaSuccess;
    kLauncher<Choice>.each_launch(call, [&](plan::grid::Launch next) {
      if (next.cleared_bytes > 0) error = cudaMemsetAsync(next.arguments.counts, 0, next.cleared_bytes, stream);
      void* parameters[] = {&load, &multiply, &store, &next.arguments};
      const host::Kernel& kernel = kernels_[next.kernel];
      if (error == cudaSuccess)
        error = kernel.launch(next.blocks, stream, parameters, next.follows_pass && can_start_early(kernel, stream));
      return error == cudaSuccess;
    });
    return error;
  }

 private:
  /// In a graph that takes a kind of edge which older drivers, and many programs that read graphs, do not know.
  static bool can_start_early(const host::Kernel& kernel, cudaStream_t stream) {
    cudaStreamCaptureStatus capture{};
    return cudaStreamIsCapturing(stream, &capture) == cudaSuccess && capture == cudaStreamCaptureStatusNone &&
           kernel.require_code_for(plan::grid::kOldestEarlyStartSm) == cudaSuccess;
  }

  static host::Kernel shaped(const void* function, const plan::grid::Kernel& kernel) {
    return {function, dim3(kernel.threads), kernel.shared_bytes, kernel.cluster_blocks};
  }

  host::Kernel kernels_[sizeof...(Each)] = {
      shaped(reinterpret_cast<const void*>(&grid_kernel<Choice, Each, Load, Multiply, Store>),
             kLauncher<Choice>.kernel(Each))...};
};

template <class FFT>
struct HostMembers<FFT, true> {
  /// The bytes of device memory that a call with up to this many transforms needs. It may be 0.
  static constexpr size_t temp_storage_size(size_t batch) {
    using Choice = SelectedGrid<FFT>;
    if constexpr (!Choice::kValid) {
      return 0;
    } else if constexpr (Choice::has_fallback()) {
      return plan::greater(kLauncher<Choice>.temp_bytes(batch), kLauncher<typename Choice::Fallback>.temp_bytes(batch));
    } else {
      return kLauncher<Choice>.temp_bytes(batch);
    }
  }

  /// Launches `batch` transforms on the stream, and does not wait. After an error in its arguments it launches nothing.
  template <class Load, class Store>
  static cudaError_t transform(Load load, Store store, size_t batch, TempStorage temp, cudaStream_t stream = nullptr) {
    static_assert(!FFT::settings().config.problem.convolution,
                  "fftune: a Convolution() has convolve in place of transform");
    if constexpr (SelectedGrid<FFT>::kValid && !FFT::settings().config.problem.convolution) {
      return run(load, grid::Unused{}, store, batch, temp, stream);
    } else {
      return cudaErrorInvalidValue;
    }
  }

  /// The same for a forward transform, a product and the inverse. It is not normalised.
  template <class Load, class Multiply, class Store>
  static cudaError_t convolve(Load load, Multiply multiply, Store store, size_t batch, TempStorage temp,
                              cudaStream_t stream = nullptr) {
    static_assert(FFT::settings().config.problem.convolution,
                  "fftune: convolve needs Convolution() in place of Direction");
    if constexpr (SelectedGrid<FFT>::kValid) {
      return run(load, multiply, store, batch, temp, stream);
    } else {
      return cudaErrorInvalidValue;
    }
  }

 private:
  template <class Load, class Multiply, class Store>
  static cudaError_t run(Load load, Multiply multiply, Store store, size_t batch, TempStorage temp,
                         cudaStream_t stream) {
    using Choice = SelectedGrid<FFT>;
    constexpr plan::Problem kProblem = Choice::problem();
    if (batch == 0) return cudaSuccess;
    if (batch > kLauncher<Choice>.largest_batch()) return cudaErrorInvalidValue;
    if (!host::is_usable(load) || !host::is_usable(multiply) || !host::is_usable(store)) return cudaErrorInvalidValue;
    const host::DenseArrays dense = host::dense_arrays(kProblem, batch, load, multiply, store);
    const size_t temp_bytes = temp_storage_size(batch);
    if (dense.may_overwrite_unread(kProblem, batch) || !temp.holds(temp_bytes) ||
        dense.overlaps(host::dense_range(static_cast<char*>(temp.data()), temp_bytes)))
      return cudaErrorInvalidValue;
    const plan::grid::Call call{batch, temp.data(),
                                dense.frees_output(kProblem) ? reinterpret_cast<void*>(dense.output.start) : nullptr};

    const Kernels<Choice, Load, Multiply, Store> kernels;
    cudaError_t error = kernels.admit(stream);
    if (error == cudaSuccess) return kernels.launch(load, multiply, store, call, stream);
    if constexpr (Choice::has_fallback()) {
      // A device refuses a cluster with one of several errors, and any other fault recurs below. The runtime may have
      // noted the refusal, which the caller's next check would find.
      if (cudaPeekAtLastError() == error) cudaGetLastError();
      const Kernels<typename Choice::Fallback, Load, Multiply, Store> others;
      error = others.admit(stream);
      if (error == cudaSuccess) return others.launch(load, multiply, store, call, stream);
    }
    return error;
  }
};

}  // namespace grid_types
}  // namespace FFTUNE_DATABASE_NAMESPACE
}  // namespace fftune_impl
