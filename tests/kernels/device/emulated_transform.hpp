// Turns a description into a test that runs it on the emulator. The generated shards include only this.
#pragma once

#include <cstring>

#include <fftune/fft.hpp>
#include <fftune/inner_names.hpp>

// What the shared test kernel needs of CUDA.
struct alignas(4) __half2 {
  unsigned bits;
};

#undef __host__
#undef __device__
#undef __forceinline__
#define __host__
#define __device__
#define __forceinline__ inline
#define __syncthreads fftune::gpu::sync_block
#define threadIdx (fftune::plan::BlockExtent{fftune::gpu::thread_x(), fftune::gpu::thread_y(), fftune::gpu::thread_z()})
#define blockIdx (fftune::plan::BlockExtent{0, 0, 0})

#include "../support/transform_kernel.hpp"

namespace fftune::test {

struct EmulatedTransform {
  const char* description;
  plan::Problem problem;
  plan::Id id;
  plan::BlockExtent block;
  unsigned rows;
  unsigned shared_bytes;
  unsigned barriers;
  void (*kernel)(const void* input, void* output, void* shared, const unsigned char* tables);
};

/// Registers a test. Returns a value so that it can run when the program starts.
bool add_test(const char* suite, const char* name, const EmulatedTransform& transform);

template <class FFT, transform_kernel::Form F>
constexpr EmulatedTransform emulated(const char* description) {
  using transform_kernel::Form;
  constexpr unsigned kRows = transform_kernel::rows_per_block<FFT, F>();
  constexpr bool kFinite = traits::settings_of<FFT>().is_drop_in();
  return {description,
          traits::problem_of<FFT>(),
          FFT::implementation_id,
          {F == Form::thread ? kRows : FFT::block_dim.x, FFT::block_dim.y, FFT::block_dim.z},
          kRows,
          transform_kernel::shared_bytes<FFT, F>(),
          // The shared form has two more of its own, and the kernel two around it.
          FFT::barrier_count + (F == Form::shared ? 4 : 0),
          [](const void* input, void* output, void* shared, const unsigned char* tables) {
            transform_kernel::run<FFT, F, kFinite>(static_cast<const typename FFT::input_type*>(input),
                                                   static_cast<typename FFT::output_type*>(output),
                                                   static_cast<typename FFT::value_type*>(shared), {tables});
          }};
}

}  // namespace fftune::test
