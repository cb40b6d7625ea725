// Kernels with no __launch_bounds__, as many written for cuFFTDx are. Each block has one FFT.
#pragma once

namespace unbounded {

/// Checks each index, and stores where it loaded, which tempts the compiler to keep much in registers.
template <class FFT, bool Convolves>
__device__ __forceinline__ void in_place(typename FFT::value_type* data, const typename FFT::value_type* filter) {
  extern __shared__ __align__(16) unsigned char shared[];
  typename FFT::value_type values[FFT::storage_size];
  const unsigned first = blockIdx.x * FFT::input_length + threadIdx.x;
  for (unsigned i = 0, at = first; i < FFT::input_ept; ++i) {
    if (threadIdx.x + i * FFT::stride >= FFT::input_length) continue;
    values[i] = data[at];
    at += FFT::stride;
  }
  FFT().execute(values, shared);
  if constexpr (Convolves) {
    for (unsigned i = 0; i < FFT::output_ept; ++i) values[i] *= filter[threadIdx.x + i * FFT::stride];
    cufftdx::replace_t<FFT, cufftdx::Direction<cufftdx::fft_direction::inverse>>().execute(values, shared);
  }
  for (unsigned i = 0, at = first; i < FFT::output_ept; ++i) {
    if (threadIdx.x + i * FFT::stride >= FFT::output_length) continue;
    data[at] = values[i];
    at += FFT::stride;
  }
}

template <class FFT>
__global__ void transform(typename FFT::value_type* data) {
  in_place<FFT, false>(data, nullptr);
}

template <class FFT>
__global__ void convolve(typename FFT::value_type* data, const typename FFT::value_type* filter) {
  in_place<FFT, true>(data, filter);
}

/// Checks nothing and writes elsewhere, which leaves cuFFTDx's largest blocks just enough registers.
template <class FFT>
__global__ void out_of_place(const typename FFT::value_type* input, typename FFT::value_type* output) {
  extern __shared__ __align__(16) unsigned char shared[];
  typename FFT::value_type values[FFT::storage_size];
  const unsigned first = blockIdx.x * FFT::input_length + threadIdx.x;
  for (unsigned i = 0; i < FFT::input_ept; ++i) values[i] = (input + first)[i * FFT::stride];
  FFT().execute(values, shared);
  for (unsigned i = 0; i < FFT::output_ept; ++i) (output + first)[i * FFT::stride] = values[i];
}

}  // namespace unbounded
