// One transform for each row of the block, written against the documented interface alone, so that it builds with
// fftune, with cuFFTDx, and on the emulator. The includer supplies the library and CUDA's built-in names.
#pragma once

namespace transform_kernel {

enum class Form { thread, registers, shared };

template <class FFT, Form F>
__host__ __device__ constexpr unsigned rows_per_block() {
  if constexpr (F == Form::thread) {
    return 32;
  } else {
    return FFT::ffts_per_block / FFT::implicit_type_batching;
  }
}

/// The shared form also needs room for the block's inputs and outputs.
template <class FFT, Form F>
__host__ __device__ constexpr unsigned shared_bytes() {
  if constexpr (F == Form::thread) {
    return 0;
  } else {
    const unsigned input = FFT::input_length * sizeof(typename FFT::input_type);
    const unsigned output = FFT::output_length * sizeof(typename FFT::output_type);
    const unsigned staged = F == Form::shared ? rows_per_block<FFT, F>() * (input > output ? input : output) : 0;
    return staged > FFT::shared_memory_size ? staged : FFT::shared_memory_size;
  }
}

struct Place {
  unsigned thread;
  unsigned row;
  unsigned rows;
  bool active;
};

template <class FFT, Form F>
__device__ __forceinline__ Place own_place() {
  constexpr unsigned kRows = rows_per_block<FFT, F>();
  if constexpr (F == Form::thread) {
    return {0, threadIdx.x, kRows, true};
  } else {
#if defined(CUFFTDX_VERSION_MINOR) && CUFFTDX_VERSION_MINOR < 8
    return {threadIdx.x, threadIdx.y, kRows, threadIdx.x < FFT::stride && threadIdx.y < kRows && threadIdx.z == 0};
#else
    using Group = typename FFT::working_group;
    return {Group::fftid(), Group::batchid(), Group::implicit_bpb(), Group::is_thread_active()};
#endif
  }
}

/// Copies this thread's elements of one row. A step is the stride in memory, and 1 in registers.
template <class FFT, unsigned Slots, unsigned Length, class T>
__device__ __forceinline__ void copy_row(unsigned thread, const T* from, unsigned from_step, T* to, unsigned to_step) {
#pragma unroll
  for (unsigned i = 0; i < Slots; ++i) {
    if (thread + i * FFT::stride < Length) to[i * to_step] = from[i * from_step];
  }
}

/// A kernel that computes with the slots that hold nothing needs them finite. This looks at the exponents' bits.
template <class FFT>
__device__ __forceinline__ bool are_finite(const typename FFT::value_type* values, unsigned slots) {
  constexpr bool kDouble = sizeof(*values) == 16;
  constexpr unsigned kHigh = kDouble ? 0x7FF00000U : FFT::implicit_type_batching == 2 ? 0x7C000000U : 0x7F800000U;
  constexpr unsigned kLow = FFT::implicit_type_batching == 2 ? kHigh >> 16 : kHigh;
  for (unsigned slot = 0; slot < slots; ++slot) {
    unsigned words[sizeof(*values) / sizeof(unsigned)];
    memcpy(words, static_cast<const void*>(values + slot), sizeof(words));
    for (unsigned i = kDouble ? 1 : 0; i < sizeof(words) / sizeof(unsigned); i += kDouble ? 2 : 1) {
      if ((words[i] & kHigh) == kHigh || (words[i] & kLow) == kLow) return false;
    }
  }
  return true;
}

/// With `NeedsFiniteSlots`, a thread that gets any other slot back stores nothing.
template <class FFT, Form F, bool NeedsFiniteSlots = false>
__device__ __forceinline__ void run(const typename FFT::input_type* input, typename FFT::output_type* output,
                                    typename FFT::value_type* shared, typename FFT::workspace_type workspace) {
  using Input = typename FFT::input_type;
  using Output = typename FFT::output_type;
  const auto [thread, row, rows, active] = own_place<FFT, F>();
  input += (blockIdx.x * rows + row) * FFT::input_length + thread;
  output += (blockIdx.x * rows + row) * FFT::output_length + thread;

  if constexpr (F == Form::shared) {
    Input* const staged = reinterpret_cast<Input*>(shared) + row * FFT::input_length + thread;
    if (active) copy_row<FFT, FFT::input_ept, FFT::input_length>(thread, input, FFT::stride, staged, FFT::stride);
    __syncthreads();
    FFT().execute(shared, workspace);
    __syncthreads();
    const Output* const result = reinterpret_cast<Output*>(shared) + row * FFT::output_length + thread;
    if (active) copy_row<FFT, FFT::output_ept, FFT::output_length>(thread, result, FFT::stride, output, FFT::stride);
  } else {
    typename FFT::value_type values[FFT::storage_size];
    // Slots past the length may hold anything. All ones is a NaN in every precision.
    memset(static_cast<void*>(values), 0xFF, sizeof(values));
    if (active) {
      copy_row<FFT, FFT::input_ept, FFT::input_length>(thread, input, FFT::stride, reinterpret_cast<Input*>(values), 1);
    }
    if constexpr (F == Form::thread) {
      FFT().execute(values);
    } else {
      FFT().execute(values, shared, workspace);
    }
    if (active && (!NeedsFiniteSlots || are_finite<FFT>(values, FFT::storage_size))) {
      copy_row<FFT, FFT::output_ept, FFT::output_length>(thread, reinterpret_cast<Output*>(values), 1, output,
                                                         FFT::stride);
    }
  }
}

#if defined(__CUDACC__)
template <class FFT, Form F>
__host__ __device__ constexpr unsigned block_threads() {
  if constexpr (F == Form::thread) {
    return rows_per_block<FFT, F>();
  } else {
    return FFT::max_threads_per_block;
  }
}

template <class FFT, Form F>
__global__ void __launch_bounds__((block_threads<FFT, F>()))
    kernel(const typename FFT::input_type* input, typename FFT::output_type* output,
           typename FFT::workspace_type workspace) {
  extern __shared__ __align__(16) unsigned char shared[];
  run<FFT, F>(input, output, reinterpret_cast<typename FFT::value_type*>(shared), workspace);
}
#endif

}  // namespace transform_kernel
