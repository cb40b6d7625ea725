// What the operators of a description say, as one value.
#pragma once

#include "../plan/cufftdx_limits.hpp"
#include "../plan/thread_map.hpp"

namespace fftune_impl {

/// Which of cuFFTDx's two kinds of code a description asks for. There is one kind here.
enum class code_type { ptx, ltoir };

}  // namespace fftune_impl

namespace fftune_impl::detail {

/// A description has at most one operator of each kind.
enum class OperatorKind {
  size,
  precision,
  type,
  direction,
  sm,
  real_options,
  execution,
  elements_per_thread,
  ffts_per_block,
  block_dim,
  max_shared_memory,
  implementation,
  transposition,
  thread_layout,
  thread_linearization,
  dynamic_batching,
  code_type,
  input_length,
  output_length,
  blocks_per_fft,
};

struct Settings {
  plan::Config config;
  plan::Execution execution = plan::Execution::block;
  unsigned kinds = 0;  ///< one bit for each OperatorKind present
  bool repeats_a_kind = false;
  thread_layout layout = thread_layout::regular;
  code_type code = code_type::ptx;

  FFTUNE_CONSTEXPR bool has(OperatorKind kind) const { return (kinds >> static_cast<unsigned>(kind) & 1) != 0; }

  FFTUNE_CONSTEXPR bool is_thread() const { return execution == plan::Execution::thread; }

  FFTUNE_CONSTEXPR bool has_direction() const { return has(OperatorKind::direction) || plan::is_real(config.problem); }

  FFTUNE_CONSTEXPR bool is_complete() const {
    return has(OperatorKind::size) && has_direction() && (has(OperatorKind::sm) || is_thread());
  }

  FFTUNE_CONSTEXPR bool configures_a_thread() const {
    return is_thread() && (config.elements_per_thread || config.ffts_per_block || config.block_dim || config.id ||
                           config.blocks_per_fft);
  }

  FFTUNE_CONSTEXPR bool is_transposed() const { return layout == thread_layout::transposed; }

  FFTUNE_CONSTEXPR bool is_linearized() const { return has(OperatorKind::thread_linearization); }

  FFTUNE_CONSTEXPR bool is_drop_in() const { return config.defaults == plan::Defaults::cufftdx; }

  FFTUNE_CONSTEXPR bool fixes_dynamic_rows() const {
    return has(OperatorKind::dynamic_batching) &&
           (config.ffts_per_block || config.block_dim || is_transposed() || is_linearized() || config.problem.cluster);
  }

  FFTUNE_CONSTEXPR bool is_executable() const {
    return is_complete() && has(OperatorKind::execution) && !configures_a_thread() && !fixes_dynamic_rows();
  }

  /// What to select for. Selection knows only the regular layout, so it gets the regular block of as many threads.
  FFTUNE_CONSTEXPR plan::Config config_to_select() const {
    if (is_thread()) return config;
    plan::Config regular = config;
    regular.allows_shuffles = !is_transposed() && !(is_linearized() && config.block_dim);
    if (config.block_dim && is_linearized()) {
      const unsigned threads = config.block_dim->threads();
      const unsigned rows = plan::greater(plan::block_rows(config), 1U);
      // Rounding down must not hide that a block is too large.
      const bool too_large = threads > plan::kMaxThreadsPerBlock;
      regular.block_dim = plan::BlockExtent{too_large ? plan::ceil_div(threads, rows) : threads / rows, rows, 1};
    } else if (config.block_dim && is_transposed()) {
      regular.block_dim = plan::BlockExtent{config.block_dim->y, config.block_dim->x, config.block_dim->z};
    }
    return is_drop_in() ? plan::cufftdx_config(regular) : regular;
  }

  FFTUNE_CONSTEXPR plan::ThreadMap thread_map(const plan::Plan& plan) const {
    const unsigned rows = plan::block_rows(config);
    return {
        plan.threads, rows, config.block_dim, is_transposed(), is_linearized(), has(OperatorKind::dynamic_batching)};
  }

  template <class Operator>
  FFTUNE_CONSTEXPR void add() {
    repeats_a_kind = repeats_a_kind || has(Operator::kind);
    kinds |= 1U << static_cast<unsigned>(Operator::kind);
    Operator::apply(*this);
    if (!has(OperatorKind::direction) && config.problem.type == fft_type::c2r) {
      config.problem.direction = fft_direction::inverse;
    }
  }
};

template <class... Operators>
FFTUNE_CONSTEXPR Settings make_settings() {
  Settings settings;
  (settings.add<Operators>(), ...);
  return settings;
}

}  // namespace fftune_impl::detail
