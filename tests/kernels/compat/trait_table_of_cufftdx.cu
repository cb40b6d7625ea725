// Only nvcc reads cuFFTDx's headers. The table has no device code, so the pass for that is spared them.
#if !defined(__CUDA_ARCH__)
#include "trait_table.cpp"
#endif
