// What the slab FFT and its baselines share: device memory, timing, and the frame of `main`.
#pragma once

#include <cuda_runtime_api.h>
#include <cufft.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <fftune/plan/problem.hpp>

namespace slab {

using fftune::fft_direction;

/// These throw.
void check(cudaError_t result);
void check(cufftResult result);

constexpr int cufft_sign(fft_direction direction) {
  return direction == fft_direction::forward ? CUFFT_FORWARD : CUFFT_INVERSE;
}

/// Owns a handle that a function of CUDA destroys.
template <class T>
using Owned = std::unique_ptr<T, std::function<void(T*)>>;

template <class T>
constexpr std::size_t kBytesOf = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer

/// Full of zeros.
template <class T>
Owned<T> device_array(std::size_t count) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, count * kBytesOf<T>));
  Owned<T> array(static_cast<T*>(memory), cudaFree);
  check(cudaMemset(memory, 0, count * kBytesOf<T>));
  return array;
}

/// In order with the default stream, from and to any kind of memory.
template <class T>
void copy(T* to, const T* from, std::size_t count) {
  check(cudaMemcpy(to, from, count * kBytesOf<T>, cudaMemcpyDefault));
}

/// A cuFFT handle with no plan yet.
Owned<cufftHandle> cufft_handle();

/// Shares a node's GPUs among its ranks, by the local rank that the launcher gives. With no GPU it exits with 77.
void take_local_gpu();

/// The median time of `timed` on the default stream. All runs are queued behind an untimed one, which keeps the
/// latency of launches out.
double median_milliseconds(unsigned runs, const std::function<void()>& before, const std::function<void()>& timed);

/// The runs behind each time that is reported.
constexpr unsigned kReportedRuns = 21;

/// Prints whether a relative L2 error after so many transforms is that of a correct result, and returns the answer.
bool verdict(const std::string& subject, double error, unsigned transforms);

/// Runs a program. An exception ends the process at once with its message and unwinds nothing, since the destructors of
/// symmetric memory would wait for the other ranks.
int run_program(int argc, char** argv, bool (*program)(const std::vector<std::string>& arguments));

}  // namespace slab
