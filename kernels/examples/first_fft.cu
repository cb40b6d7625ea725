// A batch of 1024-point FFTs: load, transform, store.
//
//   nvcc -std=c++17 -arch=sm_90 -Ikernels/include kernels/examples/first_fft.cu
#include <fftune/fft.hpp>

#include "example.hpp"

using namespace fftune;

using Problem = decltype(Size<1024>() + Precision<float>() + Type<fft_type::c2c>() +
                         Direction<fft_direction::forward>() + SM<EXAMPLE_SM>() + Block());
using FFT = decltype(Problem() + FFTsPerBlock<Problem::suggested_ffts_per_block>());

__global__ void __launch_bounds__(FFT::max_threads_per_block) transform(FFT::value_type* data) {
  extern __shared__ __align__(16) unsigned char scratch[];
  // Each row of the block has one FFT.
  data += (size_t{blockIdx.x} * FFT::ffts_per_block + threadIdx.y) * FFT::input_length;

  FFT::value_type values[FFT::storage_size];
  FFT::load(values, data);
  FFT().execute(values, scratch);
  FFT::store(values, data);
}

int main() {
  example::require_gpu();
  constexpr unsigned kBlocks = 4;
  const example::Signal signal = example::random_signal(kBlocks * FFT::ffts_per_block * FFT::input_length);
  const example::DeviceArray data(signal);

  // A kernel must opt in to more than 48 KiB of shared memory.
  example::check(cudaFuncSetAttribute(transform, cudaFuncAttributeMaxDynamicSharedMemorySize, FFT::shared_memory_size));
  transform<<<kBlocks, FFT::block_dim, FFT::shared_memory_size>>>(data.as<FFT::value_type>());
  return example::verdict(data.read(), example::dft(signal, FFT::input_length, FFT::output_length));
}
