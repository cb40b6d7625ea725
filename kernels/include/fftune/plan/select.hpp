// Selection: from a config and the records to one implementation. The library and the tool both call this.
#pragma once

#include "cufftdx_limits.hpp"
#include "planner.hpp"
#include "records.hpp"
#include "released_records.hpp"
#include "split_planner.hpp"
#include "support.hpp"

namespace fftune_impl::plan {

enum class Source { pinned, record, planner };

struct Selection {
  Plan plan;
  unsigned suggested_ffts_per_block = 1;
  Source source = Source::planner;
  Optional<Place> place;  ///< if a record lists it
  /// If set, the other members mean nothing.
  Optional<Refusal> refusal;
};

FFTUNE_CONSTEXPR bool needs_no_opt_in(const Config& config, const Optional<Selection>& selection) {
  return selection &&
         shared_bytes_per_fft(config.problem, selection->plan) * ffts_per_block(config) <= kBytesWithoutOptIn;
}

namespace detail {

FFTUNE_CONSTEXPR Selection refused(const Refusal& refusal) {
  Selection selection;
  selection.refusal = refusal;
  return selection;
}

/// Lowers the suggestion to what the block has room for.
FFTUNE_CONSTEXPR Selection suggesting(const Config& config, const Records& records, Selection selection) {
  const Problem& problem = config.problem;
  unsigned bytes = lesser(block_byte_limit(config), records.cap.value_or(~0U));
  if (config.defaults == Defaults::cufftdx) bytes = lesser(bytes, kBytesWithoutOptIn);
  unsigned most = most_ffts_per_block(problem, selection.plan, bytes);
  if (config.block_dim) most = lesser(most, config.block_dim->y * implicit_batching(problem.precision));
  const unsigned best =
      selection.place ? selection.suggested_ffts_per_block : planned_ffts_per_block(problem, selection.plan, bytes);
  selection.suggested_ffts_per_block = greater(lesser(best, most), implicit_batching(problem.precision));
  return selection;
}

FFTUNE_CONSTEXPR Selection recorded(const Found& found, Source source) {
  return {found.plan, found.ffts_per_block, source, found.place, {}};
}

FFTUNE_CONSTEXPR Selection select_pinned(const Config& config, const Records& records) {
  const Optional<Plan> plan = decode(config.problem, *config.id);
  if (!plan) return refused({Cause::unknown_implementation, *config.id});
  if (const Optional<Refusal> refusal = refuse_plan(config, *plan)) return refused(*refusal);
  const Optional<Found> found = find_entry(config, limits(config), records);
  return found ? recorded(*found, Source::pinned) : Selection{*plan, 1, Source::pinned, {}, {}};
}

/// A block of over 48 KiB fails to launch unless the program opts in, so a description that fitted must go on fitting.
/// For one FFT with no record, this holds wherever an earlier planner may have chosen a block that fits. Elsewhere,
/// fitting would only cost speed.
FFTUNE_CONSTEXPR bool avoids_opt_in(const Config& config, Source source) {
  const Problem& problem = config.problem;
  if (block_rows(config) > 1) return true;
  if (source != Source::planner || problem.cluster) return false;
  const unsigned parts = executed_size(problem) * part_bytes(problem.precision);
  const unsigned limit = block_byte_limit(config);
  const unsigned usual = 2 * parts <= limit ? 2 * parts : parts;
  return requires_workspace(problem) || usual <= kBytesWithoutOptIn || usual + usual / 8 > limit;
}

FFTUNE_CONSTEXPR Limits within_bytes(const Config& config, Limits limits, unsigned block_bytes) {
  limits.shared_bytes = lesser(limits.shared_bytes, block_bytes / ffts_per_block(config));
  return limits;
}

/// From the records, or else the planner. Either keeps to 48 KiB where it should and can.
FFTUNE_CONSTEXPR Optional<Selection> select_within(const Config& config, const Limits& limits, const Records& records) {
  const Limits modest = within_bytes(config, limits, kBytesWithoutOptIn);
  const bool may_opt_in = modest.shared_bytes < limits.shared_bytes && !records.cap;
  const auto planned = [&](const Limits& within) {
    const Optional<Plan> plan = config.problem.cluster ? best_split_plan(config.problem, within)
                                                       : Planner(config.problem, within, config.ffts_per_block).best();
    return plan ? Selection{*plan, 1, Source::planner, {}, {}} : Optional<Selection>{};
  };
  const Optional<Found> found = find_entry(config, limits, records);
  if (found && shared_bytes_per_fft(config.problem, found->plan) <= modest.shared_bytes)
    return recorded(*found, Source::record);
  if (may_opt_in && (!found || records.prices_memory) &&
      avoids_opt_in(config, found ? Source::record : Source::planner)) {
    if (const Optional<Found> smaller = find_entry(config, modest, records)) return recorded(*smaller, Source::record);
    if (const Optional<Selection> selection = planned(modest)) return selection;
  }
  return found ? recorded(*found, Source::record) : planned(limits);
}

/// Names the least memory that would do, if any would.
FFTUNE_CONSTEXPR Refusal diagnose_cluster(const Config& config) {
  Limits relaxed = limits(config);
  relaxed.shared_bytes = ~0U;
  Refusal refusal{Cause::no_such_cluster};
  for (Optional<Plan> plan; (plan = best_split_plan(config.problem, relaxed));) {
    refusal = *refuse_plan(config, *plan);
    relaxed.shared_bytes = shared_bytes_per_fft(config.problem, *plan) - 1;
  }
  return refusal;
}

/// Nothing is within the limits. Finds what comes closest, to name the limit and the need.
FFTUNE_CONSTEXPR Refusal diagnose(const Config& config) {
  const Problem& problem = config.problem;
  if (problem.cluster) return diagnose_cluster(config);
  Limits relaxed = limits(config);
  const unsigned least_bytes =
      executed_size(problem) * part_bytes(problem.precision) / implicit_batching(problem.precision) / kMaxRounds;
  const unsigned most_bytes = architecture(problem.sm).shared_bytes_per_block;
  for (unsigned bytes = greater(greater(least_bytes, 2 * relaxed.shared_bytes), 8U); bytes < 2 * most_bytes;
       bytes *= 2) {
    relaxed.shared_bytes = bytes;
    if (const Optional<Plan> plan = Planner(problem, relaxed, config.ffts_per_block).best())
      return *refuse_plan(config, *plan);
  }
  const unsigned threads = greater(relaxed.threads + 1, ceil_div(executed_size(problem), relaxed.most_elements));
  if (config.block_dim) return {Cause::block_dim_too_small, threads, config.block_dim->x};
  return {Cause::too_many_threads, 1ULL * threads * block_rows(config), kMaxThreadsPerBlock};
}

/// The drop-in's wishes for few rounds and for enough memory yield to its promises: the limits of the step, and 48 KiB.
FFTUNE_CONSTEXPR Optional<Selection> select_in_step(const Config& config, const Limits& step, const Records& records) {
  Optional<Selection> selection = select_within(config, step, records);
  Limits looser = step;
  // Spelled out, nvcc hands this type to g++ in parentheses that -Wall warns of.
  using Wish = unsigned Limits::*;
  const Wish wishes[] = {&Limits::threads_with_rounds, &Limits::threads_with_whole_rounds, &Limits::least_shared_bytes};
  for (const Wish wish : wishes) {
    if (needs_no_opt_in(config, selection) || looser.*wish == Limits{}.*wish) continue;
    looser.*wish = Limits{}.*wish;
    const Optional<Selection> other = select_within(config, looser, records);
    if (!selection || needs_no_opt_in(config, other)) selection = other;
  }
  return selection;
}

/// Keeps to 48 KiB where the released records did, unless the user's own records say how much memory is wanted.
FFTUNE_CONSTEXPR Optional<Selection> select_as_released(const Config& config, const Limits& step,
                                                        const Records& records) {
  const Optional<Selection> best = select_in_step(config, step, records);
  if (!best || needs_no_opt_in(config, best) || records.cap || !records.prices_memory) return best;
  if (block_rows(config) > 1 || !had_small_entry(config.problem, step)) return best;
  const Optional<Selection> modest = select_in_step(config, within_bytes(config, step, kBytesWithoutOptIn), records);
  return modest ? modest : best;
}

FFTUNE_CONSTEXPR Selection select_first(const Config& config, const Records& records) {
  if (const Optional<Refusal> refusal = refuse_config(config)) return refused(*refusal);
  if (config.id) return select_pinned(config, records);
  const LimitSteps tried = config.defaults == Defaults::cufftdx ? cufftdx_limits(config) : LimitSteps{{}, 0};
  for (unsigned step = 0; step <= tried.count; ++step) {
    const Limits within = step < tried.count ? tried.steps[step] : limits(config);
    if (records.cap) {
      const Limits capped = within_bytes(config, within, *records.cap);
      if (const Optional<Selection> selection = select_in_step(config, capped, records)) return *selection;
      if (capped.shared_bytes == within.shared_bytes) continue;
    }
    if (const Optional<Selection> selection = select_as_released(config, within, records)) return *selection;
  }
  return refused(diagnose(config));
}

}  // namespace detail

/// What the config selects with its FFTs per block left open.
FFTUNE_CONSTEXPR Selection select_open(Config config, const Records& records) {
  config.ffts_per_block = {};
  const Selection selection = detail::select_first(config, records);
  return selection.refusal ? selection : detail::suggesting(config, records, selection);
}

/// `open` is select_open's answer. A compiler limits the steps of each constant, so it is worked out apart.
FFTUNE_CONSTEXPR Selection select(const Config& config, const Records& records, const Selection& open) {
  if (!config.ffts_per_block || (!open.refusal && open.suggested_ffts_per_block == *config.ffts_per_block)) return open;
  Selection named = detail::select_first(config, records);
  const bool is_the_same = !named.refusal && !open.refusal && encode(named.plan) == encode(open.plan);
  named.suggested_ffts_per_block = is_the_same ? open.suggested_ffts_per_block : *config.ffts_per_block;
  return named;
}

/// The best entry that matches what is fixed and fits the SM and the caps; failing that, the same from the nearest
/// measured SM; failing that, the planner's choice.
///
/// Postconditions: the problem's inverse selects the same, and so does the config with the suggested FFTs per block.
FFTUNE_CONSTEXPR Selection select(const Config& config, const Records& records = {}) {
  return select(config, records, select_open(config, records));
}

}  // namespace fftune_impl::plan
