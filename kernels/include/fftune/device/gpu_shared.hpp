// Accesses to shared memory by address and immediate offset. The emulator stands in as for gpu.hpp.
#pragma once

#include "gpu.hpp"

namespace fftune_impl::gpu {

#if defined(__CUDACC__)

using SharedAddress = unsigned;

FFTUNE_DEVICE SharedAddress address_in_shared(void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// Up to 16 bytes at address + Offset. As PTX they cost the optimiser no analysis of aliases, and the offset stays an
// immediate. Only a barrier orders them with other accesses.
#define FFTUNE_SHARED_ACCESS(Word, TYPE, REGISTER)                                                               \
  template <int Offset>                                                                                          \
  FFTUNE_DEVICE void store_words(SharedAddress to, Word a) {                                                     \
    asm volatile("st.shared." TYPE " [%0+%1], %2;" : : "r"(to), "n"(Offset), REGISTER(a));                       \
  }                                                                                                              \
  template <int Offset>                                                                                          \
  FFTUNE_DEVICE void store_words(SharedAddress to, Word a, Word b) {                                             \
    asm volatile("st.shared.v2." TYPE " [%0+%1], {%2, %3};" : : "r"(to), "n"(Offset), REGISTER(a), REGISTER(b)); \
  }                                                                                                              \
  template <int Offset>                                                                                          \
  FFTUNE_DEVICE void store_words(SharedAddress to, Word a, Word b, Word c, Word d) {                             \
    asm volatile("st.shared.v4." TYPE " [%0+%1], {%2, %3, %4, %5};"                                              \
                 :                                                                                               \
                 : "r"(to), "n"(Offset), REGISTER(a), REGISTER(b), REGISTER(c), REGISTER(d));                    \
  }                                                                                                              \
  template <int Offset>                                                                                          \
  FFTUNE_DEVICE void load_words(SharedAddress from, Word& a) {                                                   \
    asm volatile("ld.shared." TYPE " %0, [%1+%2];" : "=" REGISTER(a) : "r"(from), "n"(Offset));                  \
  }                                                                                                              \
  template <int Offset>                                                                                          \
  FFTUNE_DEVICE void load_words(SharedAddress from, Word& a, Word& b) {                                          \
    asm volatile("ld.shared.v2." TYPE " {%0, %1}, [%2+%3];"                                                      \
                 : "=" REGISTER(a), "=" REGISTER(b)                                                              \
                 : "r"(from), "n"(Offset));                                                                      \
  }                                                                                                              \
  template <int Offset>                                                                                          \
  FFTUNE_DEVICE void load_words(SharedAddress from, Word& a, Word& b, Word& c, Word& d) {                        \
    asm volatile("ld.shared.v4." TYPE " {%0, %1, %2, %3}, [%4+%5];"                                              \
                 : "=" REGISTER(a), "=" REGISTER(b), "=" REGISTER(c), "=" REGISTER(d)                            \
                 : "r"(from), "n"(Offset));                                                                      \
  }

FFTUNE_SHARED_ACCESS(float, "f32", "f")
FFTUNE_SHARED_ACCESS(double, "f64", "d")
FFTUNE_SHARED_ACCESS(unsigned, "b32", "r")
#undef FFTUNE_SHARED_ACCESS

#else

using SharedAddress = unsigned char*;

inline SharedAddress address_in_shared(void* pointer) {
  return static_cast<unsigned char*>(pointer);
}

template <int Offset, class Word, class... More>
void store_words(SharedAddress to, Word first, More... more) {
  const Word words[] = {first, more...};
  write_shared(to + Offset, words, sizeof words);
}

template <int Offset, class Word, class... More>
void load_words(SharedAddress from, Word& first, More&... more) {
  Word words[1 + sizeof...(More)] = {};
  read_shared(from + Offset, words, sizeof words);
  const Word* next = words;
  ((first = *next), ..., (more = *++next));
}

#endif

}  // namespace fftune_impl::gpu
