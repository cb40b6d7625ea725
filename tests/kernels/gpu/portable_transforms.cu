// A program's worth of cuFFTDx code. It is built twice, with only the include path changed.
#include <cufftdx.hpp>

#include "../support/transform_kernel.hpp"
#include "portable_transform.hpp"

using namespace cufftdx;
using transform_kernel::Form;

template <class FFT, Form F>
static int launch(const void* input, void* output, unsigned blocks) {
  constexpr unsigned kBytes = transform_kernel::shared_bytes<FFT, F>();
  const auto kernel = transform_kernel::kernel<FFT, F>;
  dim3 block(transform_kernel::rows_per_block<FFT, F>());
  if constexpr (F != Form::thread) block = FFT::block_dim;

  cudaError_t error = cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes);
  if (error != cudaSuccess) return error;
  auto workspace = make_workspace<FFT>(error);
  if (error != cudaSuccess) return error;
  kernel<<<blocks, block, kBytes>>>(static_cast<const typename FFT::input_type*>(input),
                                    static_cast<typename FFT::output_type*>(output), workspace);
  error = cudaGetLastError();
  return error != cudaSuccess ? error : cudaDeviceSynchronize();
}

template <class FFT, Form F>
static constexpr PortableTransform portable() {
  return {FFT::input_length,
          FFT::output_length,
          sizeof(typename FFT::input_type),
          sizeof(typename FFT::output_type),
          FFT::elements_per_thread,
          FFT::stride,
          FFT::input_ept,
          FFT::output_ept,
          FFT::storage_size,
          launch<FFT, F>};
}

extern "C" __attribute__((visibility("default"))) const PortableTransform portable_transforms[] = {
#include "portable_cases.inc"
};
