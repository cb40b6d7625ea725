// What code written for cuFFTDx 1.8 may rely on. The drop-in has no more threads per FFT than cuFFTDx and no more
// shared memory, so every block that launches there launches here. cuFFTDx's defaults vary with the SM and the
// precision in no regular way: these rules give the fewest threads and bytes among them, and a test holds them against
// libmathdx.
#pragma once

#include "support.hpp"

namespace fftune_impl::plan {

/// A block of up to this many threads launches whatever registers they take. A larger one with no __launch_bounds__
/// launches only if the compiler happens to take few enough.
constexpr unsigned kThreadsAtAnyRegisters = kRegistersPerSm / (kMaxRegistersPerThread + 1);

/// The config, unless it is the drop-in's. In cuFFTDx a real transform in the normal mode has the shape
/// and the memory of the complex one, and programs take the one's traits for the other's.
FFTUNE_CONSTEXPR Config config_to_select(Config config) {
  if (!is_drop_in(config)) return config;
  Problem& problem = config.problem;
  if (is_real(problem) && !is_folded(problem) && !config.cap && !config.id && !refuse_problem(problem)) {
    problem.type = fft_type::c2c;
    problem.layout = complex_layout::natural;
  }
  return config;
}

/// The points of the complex transform that cuFFTDx runs.
FFTUNE_CONSTEXPR unsigned cufftdx_length(const Problem& problem) {
  const unsigned size = executed_size(problem);
  return is_direct_in_cufftdx(problem) ? size : next_power_of_two(2 * size - 1);
}

FFTUNE_CONSTEXPR bool cufftdx_uses_one_thread(const Config& config) {
  const Problem& problem = config.problem;
  const unsigned size = executed_size(problem);
  if (config.exchange != transposition::any)
    return config.exchange == transposition::none && size <= largest_thread_size(problem.precision);
  if (size == 49 && (problem.sm >= 900 || (problem.sm == 750 && problem.precision == Precision::fp16))) return false;
  return size < largest_thread_size(problem.precision) && size != 36 && size != 40;
}

/// How many points of that transform a thread of cuFFTDx's holds by default, at most.
FFTUNE_CONSTEXPR unsigned cufftdx_elements(const Config& config) {
  const Problem& problem = config.problem;
  const unsigned length = cufftdx_length(problem);
  const unsigned sm = problem.sm;
  const bool is_double = problem.precision == Precision::fp64;
  const bool is_half = problem.precision == Precision::fp16;
  if (cufftdx_uses_one_thread(config)) return length;
  if (is_power_of_two(length) && length >= 64) {
    if (config.exchange != transposition::any) return 32;
    if (is_double) return sm < 1200 && length < 16384 ? 16 : 32;
    return length <= (sm < 900 || is_half ? 256 : sm < 1000 ? 64 : 0) ? 16 : 32;
  }
  if (length == 108 && !is_double && (is_half || sm != 900)) return 54;
  if (length == 216 && !is_half) return 6;
  // Two stages, as even as can be, where a thread can hold the larger.
  const unsigned most = is_small_multiple_of_4(length) ? 62 : 36;
  unsigned threads = most;
  while (length % (threads * threads) != 0) --threads;
  if (length / threads <= most) return length / threads;
  // Otherwise the most that have each prime factor.
  const unsigned step = radical(length);
  unsigned elements = step;
  for (unsigned more = step; more <= most || length / elements > kMaxThreadsPerBlock; more += step) {
    if (length % more == 0) elements = more;
  }
  return elements;
}

FFTUNE_CONSTEXPR unsigned cufftdx_threads(const Config& config) {
  const Problem& problem = config.problem;
  const unsigned elements = config.elements_per_thread.value_or(cufftdx_elements(config) * fold(problem));
  return ceil_div(cufftdx_length(problem) * fold(problem), greater(elements, 1U));
}

/// Whether BlockDim has too few threads for the default, so that cuFFTDx takes more elements per thread.
FFTUNE_CONSTEXPR bool is_narrow_block(const Config& config) {
  return config.block_dim && !config.elements_per_thread && regular_block(config)->x < cufftdx_threads(config);
}

/// What cuFFTDx takes for each FFT, at least: one part of each value, unless it is known to pad that or to move both.
FFTUNE_CONSTEXPR unsigned cufftdx_bytes(const Config& config) {
  const Problem& problem = config.problem;
  const unsigned length = cufftdx_length(problem);
  const unsigned parts = length * part_bytes(problem.precision) / implicit_batching(problem.precision);
  const bool is_double = problem.precision == Precision::fp64;
  const unsigned usual = cufftdx_elements(config) * fold(problem);
  const bool is_usual = config.elements_per_thread.value_or(usual) == usual && !is_narrow_block(config);
  if (is_power_of_two(length)) {
    const bool pads = problem.sm >= 900 && length >= 64 && (!is_double || (is_usual && usual == 16 * fold(problem)));
    return pads ? parts + parts / 32 : parts;
  }
  const bool is_whole = is_small_base_power(length) ? length % 64 != 0 && length < 24000
                                                    : length % 8 != 0 && problem.precision == Precision::fp32;
  return problem.sm == 900 && !is_double && is_usual && is_whole ? 2 * parts : parts;
}

/// The description with one row of FFTs. In the drop-in, BlockDim counts only if it is too narrow for the default.
FFTUNE_CONSTEXPR Config with_one_row(Config config) {
  if (is_drop_in(config) && !is_narrow_block(config)) config.block_dim = {};
  if (is_drop_in(config) && config.block_dim && config.linearized)
    config.block_dim = BlockExtent{regular_block(config)->x};
  config.ffts_per_block = {};
  return config;
}

/// The limits for one row of FFTs, within this budget for each.
FFTUNE_CONSTEXPR Limits cufftdx_limits(const Config& config, unsigned budget = ~0U) {
  const Problem& problem = config.problem;
  const unsigned length = cufftdx_length(problem);
  Limits result = limits(config);
  result.shared_bytes = lesser(result.shared_bytes, budget);
  if (config.exchange != transposition::none) {
    // Callers may size an array by shared_memory_size, so it must not become 0.
    result.shuffle_threads = 0;
  }
  if (config.exchange == transposition::any && !config.cap) {
    // The padding that cuFFTDx has for Bluestein's algorithm is no reason to need the opt-in to more than 48 KiB.
    const unsigned unpadded = greater(component_bytes(problem) * 33 / 32, kBytesWithoutOptIn / ffts_per_block(config));
    result.shared_bytes = lesser(result.shared_bytes, cufftdx_bytes(config));
    if (length != executed_size(problem)) result.shared_bytes = lesser(result.shared_bytes, unpadded);
    if (budget >= component_bytes(problem)) {
      // Callers count on cuFFTDx's least, one part of each value, for a folded transform or for data of their own.
      result.least_shared_bytes =
          executed_size(problem) * part_bytes(problem.precision) / implicit_batching(problem.precision);
      // Between rounds a thread holds old and new values, for which a large block may lack the registers.
      if (cufftdx_threads(config) > kThreadsAtAnyRegisters) result.rounds = 1;
    }
  }
  result.threads = lesser(result.threads, cufftdx_threads(config));
  const bool is_narrow = is_narrow_block(config);
  if (is_narrow && length < largest_thread_size(problem.precision)) result.threads = 1;
  if (config.elements_per_thread || is_narrow) return result;
  const unsigned elements = cufftdx_elements(config);
  result.most_elements = greater(elements, 32U);
  if (result.exact) result.least_elements = result.most_elements = elements;
  return result;
}

}  // namespace fftune_impl::plan
