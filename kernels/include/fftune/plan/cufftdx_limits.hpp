// What code written against cuFFTDx may rely on, from the sizes and defaults of its version 1.5.
#pragma once

#include "support.hpp"

namespace fftune_impl::plan {

/// Whether cuFFTDx gives the whole transform to one thread, and so needs no shared memory.
FFTUNE_CONSTEXPR bool cufftdx_uses_one_thread(const Problem& problem, transposition exchange = transposition::any) {
  const unsigned size = executed_size(problem);
  if (exchange != transposition::any) {
    return exchange == transposition::none && size <= largest_thread_size(problem.precision);
  }
  if (size == 49 && (problem.sm >= 1000 || (problem.sm == 750 && problem.precision == Precision::fp16))) return false;
  return size < largest_thread_size(problem.precision) && size != 36 && size != 40;
}

/// False if cuFFTDx's default is known to be at most 32 elements per thread.
FFTUNE_CONSTEXPR bool cufftdx_may_exceed_32_elements(const Problem& problem) {
  return problem.size <= 504 || problem.size == 1296 || problem.size == 7776 || problem.size == 16807 ||
         is_folded(problem);
}

/// A block of up to this many threads launches whatever registers they take. A larger one with no __launch_bounds__
/// launches only if the compiler happens to take few enough.
constexpr unsigned kThreadsAtAnyRegisters = kRegistersPerSm / (kMaxRegistersPerThread + 1);

/// The config, unless it is the drop-in's. In cuFFTDx a real transform in the normal mode has the shape
/// and the memory of the complex one, and programs take the one's traits for the other's.
FFTUNE_CONSTEXPR Config config_to_select(Config config) {
  if (config.defaults != Defaults::cufftdx) return config;
  Problem& problem = config.problem;
  if (is_real(problem) && !is_folded(problem) && !config.cap && !config.id && !refuse_problem(problem)) {
    problem.type = fft_type::c2c;
    problem.layout = complex_layout::natural;
  }
  return config;
}

/// The limits to try in turn, each looser than the last. Only a block of many FFTs, or a size with no small divisor,
/// gets past the first.
struct LimitSteps {
  Limits steps[6];
  unsigned count;
};

FFTUNE_CONSTEXPR LimitSteps cufftdx_limits(const Config& config) {
  const Problem& problem = config.problem;
  Limits loose = limits(config);
  const bool limits_memory = !config.cap && config.exchange == transposition::any;
  if (limits_memory) {
    // cuFFTDx's smaller entry.
    loose.shared_bytes = lesser(loose.shared_bytes, component_bytes(problem));
    // Callers may size an array by shared_memory_size, so it must not become 0.
    loose.shuffle_threads = 0;
  }
  Limits ragged = loose;
  if (limits_memory) {
    // Memory that was sized for a complex transform must hold the folded real one, which takes up to half the limit.
    if (!is_real(problem) && problem.size % 2 == 0) ragged.least_shared_bytes = component_bytes(problem) / 2;
    // Between rounds a thread holds old and new values.
    ragged.threads_with_rounds = ragged.threads_with_whole_rounds = kThreadsAtAnyRegisters;
  }
  // Where the elements per thread divide the size, callers may load without checking the index.
  Limits exact = ragged;
  exact.exact = !requires_workspace(problem);
  const auto with_any_rounds = [](Limits limits) {
    limits.threads_with_rounds = limits.threads_with_whole_rounds = kMaxThreadsPerBlock;
    limits.least_shared_bytes = 0;
    return limits;
  };
  if (config.elements_per_thread) return {{exact, with_any_rounds(exact), ragged, loose, limits(config)}, 5};

  Limits modest = exact;
  modest.most_elements = 32 / fold(problem);
  if (cufftdx_uses_one_thread(problem, config.exchange)) {
    modest.least_elements = modest.most_elements = executed_size(problem);
  }
  ragged.least_elements = modest.least_elements;
  ragged.most_elements = modest.most_elements;
  const Limits second = cufftdx_may_exceed_32_elements(problem) ? exact : ragged;
  return {{modest, with_any_rounds(modest), second, with_any_rounds(second), loose, limits(config)}, 6};
}

}  // namespace fftune_impl::plan
