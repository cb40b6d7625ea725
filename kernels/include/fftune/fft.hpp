// Block and thread FFTs to call inside a CUDA kernel. See docs/library.md.
#pragma once

#if defined(__CUDACC__) && !defined(__CUDACC_RTC__)
#include <cuda_fp16.h>
#endif

#include "interface/traits.hpp"

#if !defined(__CUDACC_RTC__) && __has_include(<cuda_runtime_api.h>)
#define FFTUNE_HAS_MAKE_WORKSPACE
#include "host/workspace.hpp"
#endif
