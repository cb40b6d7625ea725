// What the examples share: error checks, device arrays, and a plain DFT to check their results against.
#pragma once

#include <cuda_runtime_api.h>

#include <complex>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

// The SM that the examples describe their FFTs for. The build sets it to the architecture that it compiles for.
#ifndef EXAMPLE_SM
#define EXAMPLE_SM 900
#endif

namespace example {

using Signal = std::vector<std::complex<float>>;

inline void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

/// Exits with 77, which CTest reports as skipped, if there is no GPU, or none from this SM on.
inline void require_gpu(int sm = 0) {
  int major = 0;
  const bool found = cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0) == cudaSuccess;
  if (found && 100 * major >= sm) return;
  std::puts(found ? "skipped: the GPU is too old" : "skipped: no GPU");
  std::exit(77);
}

template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(const std::vector<T>& values) : size_(values.size()) {
    check(cudaMalloc(&data_, size_ * sizeof(T)));
    check(cudaMemcpy(data_, values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }

  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;

  ~DeviceArray() { cudaFree(data_); }

  template <class As>
  As* as() const {
    return static_cast<As*>(data_);
  }

  /// Waits for the kernels launched so far, and checks them.
  std::vector<T> read() const {
    check(cudaGetLastError());
    std::vector<T> values(size_);
    check(cudaMemcpy(values.data(), data_, size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  void* data_ = nullptr;
  std::size_t size_;
};

inline Signal random_signal(std::size_t size) {
  static std::mt19937 random;
  std::uniform_real_distribution<float> uniform(-1, 1);
  Signal signal(size);
  for (auto& value : signal) value = {uniform(random), uniform(random)};
  return signal;
}

template <class Real>
std::vector<Real> random_reals(std::size_t size) {
  std::vector<Real> reals;
  for (const std::complex<float> value : random_signal(size)) reals.push_back(static_cast<Real>(value.real()));
  return reals;
}

/// The bins 0, step, ... below `bins` of the forward transform of each run of `size` values, by the definition.
inline Signal dft(const Signal& signal, std::size_t size, std::size_t bins, std::size_t step = 1) {
  constexpr double kTurn = 6.283185307179586;
  std::vector<std::complex<double>> roots(size);
  for (std::size_t k = 0; k < size; ++k)
    roots[k] = std::polar(1.0, -kTurn * static_cast<double>(k) / static_cast<double>(size));
  Signal spectrum;
  for (std::size_t first = 0; first < signal.size(); first += size) {
    for (std::size_t k = 0; k < bins; k += step) {
      std::complex<double> sum;
      for (std::size_t n = 0; n < size; ++n) sum += std::complex<double>(signal[first + n]) * roots[n * k % size];
      spectrum.emplace_back(sum);
    }
  }
  return spectrum;
}

/// Prints the relative L2 error and returns the program's exit code.
inline int verdict(const Signal& result, const Signal& expected, double bound = 1e-6) {
  double error = 0;
  double norm = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    error += std::norm(result.at(i) - expected[i]);
    norm += std::norm(expected[i]);
  }
  const double relative = std::sqrt(error / norm);
  const bool right = relative < bound;
  std::printf("%s: relative error %.1e\n", right ? "right" : "WRONG", relative);
  return right ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace example
