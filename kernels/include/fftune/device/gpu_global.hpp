// What a grid's passes ask of the hardware, in the manner of gpu.hpp: global memory, and counts that blocks wait on.
#pragma once

#include "conditional.hpp"
#include "gpu.hpp"

namespace fftune_impl::gpu {

#if defined(__CUDACC__)

FFTUNE_DEVICE unsigned block_index() {
  return blockIdx.x;
}

FFTUNE_DEVICE void* dynamic_shared_memory() {
  extern __shared__ __align__(16) unsigned char fftune_grid_scratch[];
  return fftune_grid_scratch;
}

/// The same number or pointer, of 64 bits. The optimiser knows nothing of it, and cannot compute it anew for each slot.
template <class T>
FFTUNE_DEVICE T computed_once(T value) {
  asm("" : "+l"(value));
  return value;
}

/// An address in global memory, to which slots add their own offsets.
template <class T>
FFTUNE_DEVICE T* as_one_base(T* address) {
  address = computed_once(address);
  __builtin_assume(__isGlobal(address));
  return address;
}

FFTUNE_DEVICE void sine_and_cosine(float half_turns, float* sine, float* cosine) {
  sincospif(half_turns, sine, cosine);
}

FFTUNE_DEVICE unsigned long long high_product(unsigned long long a, unsigned long long b) {
  return __umul64hi(a, b);
}

/// Until the kernel before this one in the stream is done, if this one was allowed to start early.
FFTUNE_DEVICE void await_earlier_kernel() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" : : : "memory");
#endif
}

/// Returns the count before it was raised by one.
FFTUNE_DEVICE unsigned draw_ticket(unsigned* count) {
  return atomicAdd(count, 1U);
}

/// Raises it by one. Whoever awaits that sees what this block did before its last barrier.
FFTUNE_DEVICE void raise_count(unsigned* count) {
  asm volatile("red.release.gpu.global.add.u32 [%0], 1;" : : "l"(__cvta_generic_to_global(count)) : "memory");
}

FFTUNE_DEVICE void await_count(const unsigned* count, unsigned least) {
  const auto address = __cvta_generic_to_global(count);
  unsigned seen;
  do {
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(address) : "memory");
  } while (seen < least);
}

/// In an array that other blocks of the same launch may write, at other times.
template <class T>
FFTUNE_DEVICE T load_global(const T* from) {
  return *from;
}

template <class T>
FFTUNE_DEVICE void store_global(T* to, const T& value) {
  *to = value;
}

/// From an array that the launch does not write, so that the assembler may start the load ahead of barriers.
template <class T>
FFTUNE_DEVICE T load_table(const T* from) {
  return load_read_only(from);
}

template <class T>
FFTUNE_DEVICE void add_atomically(T* to, T term) {
  atomicAdd(to, term);
}

template <unsigned Bytes>
FFTUNE_DEVICE auto words_of() {
  if constexpr (Bytes <= 2) {
    return typename device::Conditional<Bytes == 1, unsigned char, unsigned short>::type{};
  } else if constexpr (Bytes == 4) {
    return float{};
  } else {
    return typename device::Conditional<Bytes == 8, float2, float4>::type{};
  }
}

/// A type of its size that the loads and stores with hints take.
template <class T>
using Words = decltype(words_of<sizeof(T)>());

/// What is used once leaves the cache first, and so leaves room there for what a later pass reads.
template <class T>
FFTUNE_DEVICE T load_once(const T* from) {
  return device::bit_cast<T>(__ldcs(reinterpret_cast<const Words<T>*>(from)));
}

template <class T>
FFTUNE_DEVICE void store_once(T* to, const T& value) {
  __stcs(reinterpret_cast<Words<T>*>(to), device::bit_cast<Words<T>>(value));
}

#else

template <class T>
T computed_once(T value) {
  return value;
}

inline void sine_and_cosine(float half_turns, float* sine, float* cosine) {
  constexpr double kPi = 3.141592653589793;
  *sine = static_cast<float>(__builtin_sin(kPi * half_turns));
  *cosine = static_cast<float>(__builtin_cos(kPi * half_turns));
}

template <class T>
T* as_one_base(T* address) {
  return address;
}

inline unsigned long long high_product(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned long long>(__uint128_t{a} * b >> 64);
}

inline void await_earlier_kernel() {}

unsigned block_index();
void* dynamic_shared_memory();
unsigned draw_ticket(unsigned* count);
void raise_count(unsigned* count);
void await_count(const unsigned* count, unsigned least);
void read_global(const void* from, void* to, unsigned bytes);
void write_global(void* to, const void* from, unsigned bytes);

template <class T>
T load_global(const T* from) {
  T value;
  read_global(from, &value, sizeof(T));
  return value;
}

template <class T>
void store_global(T* to, const T& value) {
  write_global(to, &value, sizeof(T));
}

/// Blocks take turns only at counts, so nothing comes between the two accesses.
template <class T>
void add_atomically(T* to, T term) {
  *to = load_global(to) + term;
}

template <class T>
T load_table(const T* from) {
  return load_global(from);
}

template <class T>
T load_once(const T* from) {
  return load_global(from);
}

template <class T>
void store_once(T* to, const T& value) {
  store_global(to, value);
}

#endif

}  // namespace fftune_impl::gpu
