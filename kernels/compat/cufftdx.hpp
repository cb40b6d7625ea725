// Builds code written against cuFFTDx's documented interface with fftune's kernels: put this folder on the include
// path in place of cuFFTDx's, or before it. It holds no NVIDIA code. See docs/migrating.md.
//
// The names are fftune's own, except where cuFFTDx means something else by them. Block has defaults that keep existing
// launches working: plan/cufftdx_limits.hpp.
#pragma once

#include "../include/fftune/fft.hpp"
#include "drop_in/expected_headers.hpp"
#include "drop_in/macros.hpp"
#include "drop_in/not_offered.hpp"
#include "drop_in/replace.hpp"
#include "drop_in/values.hpp"

namespace cufftdx {

struct Block : fftune_impl::drop_in::ExecutionOperator<fftune_impl::plan::Execution::block> {};

struct Thread : fftune_impl::drop_in::ExecutionOperator<fftune_impl::plan::Execution::thread> {};

// NOLINTBEGIN(misc-unused-using-decls)
using fftune::complex_layout, fftune::fft_direction, fftune::fft_type, fftune::real_mode;

using fftune::BlockDim, fftune::ElementsPerThread, fftune::FFTsPerBlock;
using fftune::Direction, fftune::Precision, fftune::RealFFTOptions, fftune::Size, fftune::SM, fftune::Type;
using fftune::Implementation, fftune::MaxSharedMemory;

using fftune::direction_of, fftune::direction_of_v;
using fftune::extract_fft_description, fftune::extract_fft_description_t;
using fftune::is_complete_fft, fftune::is_complete_fft_v;
using fftune::is_complete_fft_execution, fftune::is_complete_fft_execution_v;
using fftune::is_fft, fftune::is_fft_v;
using fftune::is_fft_execution, fftune::is_fft_execution_v;
using fftune::is_supported, fftune::is_supported_v;
using fftune::precision_of, fftune::precision_of_t;
using fftune::real_fft_layout_of, fftune::real_fft_layout_of_v;
using fftune::real_fft_mode_of, fftune::real_fft_mode_of_v;
using fftune::size_of, fftune::size_of_v;
using fftune::sm_of, fftune::sm_of_v;
using fftune::type_of, fftune::type_of_v;

using fftune::byte, fftune_impl::drop_in::replace, fftune_impl::drop_in::replace_t;
using fftune_impl::drop_in::complex, fftune_impl::drop_in::make_complex_type, fftune_impl::drop_in::make_complex_type_t;

#if defined(FFTUNE_HAS_MAKE_WORKSPACE)
using fftune::make_workspace;
#endif

/// Where versions before 1.2 document these.
namespace detail {
using cufftdx::complex, cufftdx::make_complex_type, cufftdx::make_complex_type_t;
}

// NOLINTEND(misc-unused-using-decls)

namespace experimental {
using namespace fftune::experimental;
}

}  // namespace cufftdx
