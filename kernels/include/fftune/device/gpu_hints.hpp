// What steers the compiler, and changes no result.
#pragma once

#include "gpu.hpp"

namespace fftune_impl::gpu {

#if defined(__CUDACC__)

/// The assembler moves arithmetic across barriers as it likes, but not across a loop. This one never repeats.
FFTUNE_DEVICE void fence_arithmetic() {
  asm volatile(
      "{ .reg .pred never; .reg .b32 bytes;\n"
      "mov.u32 bytes, %dynamic_smem_size;\n"
      "setp.eq.u32 never, bytes, 0x7fffffff;\n"
      "again: @never pmevent 0;\n"
      "@never bra.uni again; }");
}

/// Between arrays that stand for registers, of whatever types. Copied as bytes, a pair of halves would be taken apart.
template <class T>
FFTUNE_DEVICE void copy_register(const T* from, T* to) {
  *to = *from;
}

#else

inline void fence_arithmetic() {}

template <class T>
void copy_register(const T* from, T* to) {
  device::copy_bytes<sizeof(T)>(to, from);
}

#endif

}  // namespace fftune_impl::gpu
