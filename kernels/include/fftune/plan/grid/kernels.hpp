// From choices to a schedule: its outline, and once its tiles are selected, the kernels that run its passes.
#pragma once

#include "schedule.hpp"
#include "shapes.hpp"

namespace fftune_impl::plan::grid {

/// A chained block reads its ticket from shared memory.
constexpr unsigned kTicketBytes = 4;

namespace detail {

/// A cosine transform's reals lie in natural order, so a pass that has them reaches across its axis's other digits.
FFTUNE_CONSTEXPR unsigned chained_digits(const Schedule& schedule, const Tile& tile) {
  const Axis& axis = schedule.factoring.axes[schedule.factoring.digits[tile.digit].axis];
  return is_cosine(schedule.problem) ? digit_bits(axis.first_digit, axis.digits) : own_digits(tile);
}

/// The threads of a block that can run all of the kernel's tiles, or 0. Only a tile of lines can leave some idle.
FFTUNE_CONSTEXPR unsigned chained_threads(const Schedule& schedule, const Kernel& kernel) {
  unsigned threads = 0;
  unsigned fixed = 0;
  for (unsigned p = kernel.first_pass; p < kernel.end_pass(); ++p) {
    const Tile& tile = schedule.tiles[schedule.passes[p].tile];
    if (tile.blocks > 1) return 0;
    threads = greater(threads, round_up(tile.lines * tile.threads_per_line, kWarpSize));
    if (!tile.can_idle()) fixed = tile.lines * tile.threads_per_line;
  }
  if (fixed != 0) threads = fixed;
  for (unsigned p = kernel.first_pass; p < kernel.end_pass(); ++p) {
    const Tile& tile = schedule.tiles[schedule.passes[p].tile];
    if (ffts_per_block(tile.config) * tile.threads_per_line > threads || tile.registers > register_budget(threads))
      return 0;
  }
  return threads;
}

/// In the pass that has the most of it.
FFTUNE_CONSTEXPR unsigned long long group_bytes(const Schedule& schedule, const Kernel& kernel) {
  unsigned long long bytes = 0;
  for (unsigned p = kernel.first_pass; p < kernel.end_pass(); ++p) {
    const Pass& pass = schedule.passes[p];
    bytes = greater(bytes, line_loops(schedule, kernel, pass).product() * schedule.tiles[pass.tile].line_bytes());
  }
  return bytes;
}

/// The slabs of a group: enough for several tiles and for runs of two sectors. 0 if that is out of reach.
FFTUNE_CONSTEXPR unsigned chained_group(const Schedule& schedule, Kernel kernel, unsigned reach) {
  constexpr unsigned kEnoughBytes = 1024 * 1024;
  kernel.group = 1;
  const unsigned long long slab_bytes = group_bytes(schedule, kernel);
  unsigned group = schedule.lanes();
  for (unsigned p = kernel.first_pass; p < kernel.end_pass(); ++p) {
    const Pass& pass = schedule.passes[p];
    if (crosses_slabs(schedule, kernel, pass)) group = greater(group, schedule.tiles[pass.tile].lines_in_two_sectors());
  }
  if (group * slab_bytes > reach) return 0;
  while (2 * group * slab_bytes <= lesser(reach, kEnoughBytes)) group *= 2;
  return group;
}

/// The kernel with the next pass chained to its own, if it can be.
FFTUNE_CONSTEXPR Optional<Kernel> extended(const Schedule& schedule, Kernel kernel, unsigned reach) {
  if (reach == 0 || kernel.end_pass() == schedule.passes.size || schedule.passes[kernel.first_pass].prepares())
    return {};
  ++kernel.passes;
  for (unsigned p = kernel.first_pass; p < kernel.end_pass(); ++p)
    kernel.inner_digits |= chained_digits(schedule, schedule.tiles[schedule.passes[p].tile]);
  kernel.threads = chained_threads(schedule, kernel);
  kernel.group = kernel.threads == 0 ? 0 : chained_group(schedule, kernel, reach);
  return kernel.group == 0 ? Optional<Kernel>{} : kernel;
}

/// Gives each of its passes its lines, and the kernel what follows from them.
FFTUNE_CONSTEXPR void fill(Schedule& schedule, Kernel& kernel, const Choices& choices, unsigned shared_limit) {
  BlockResources block{kernel.threads, 0, kernel.passes > 1 ? kTicketBytes : 0};
  unsigned held = 0;
  for (unsigned p = kernel.first_pass; p < kernel.end_pass(); ++p) {
    Pass& pass = schedule.passes[p];
    const Tile& tile = schedule.tiles[pass.tile];
    pass.lines = kernel.passes > 1 && tile.can_idle() ? lines_in(tile, kernel.threads, shared_limit) : tile.lines;
    block.shared_bytes = greater(block.shared_bytes, pass.lines * tile.bytes_per_line);
    block.registers_per_thread = greater(block.registers_per_thread, tile.registers);
    held = greater(held, tile.held_registers);
  }
  kernel.shared_bytes = block.shared_bytes;
  // A tile alone runs as its record was timed.
  if (schedule.passes.size > 1)
    kernel.blocks_per_sm = suggested_blocks_per_sm(architecture(schedule.problem.sm), block, held);
  if (kernel.passes == 1) return;
  kernel.frees_cache = choices.frees_cache;
  const unsigned long long round = kernel.passes * group_bytes(schedule, kernel);
  kernel.lag = greater(static_cast<unsigned>((choices.distance_bytes() + round / 2) / round), 1U);
}

}  // namespace detail

/// All of the schedule that does not depend on its tiles' implementations. Empty if the choices do not suit the config.
FFTUNE_CONSTEXPR Optional<Schedule> outline(const Config& config, const Choices& choices) {
  const Optional<Factoring> digits = factoring(config.problem, choices);
  const Optional<Tiles> tiles = digits ? shaped_tiles(config, choices, *digits) : Optional<Tiles>{};
  const Optional<Passes> passes = tiles ? passes_of(config.problem, *digits, *tiles) : Optional<Passes>{};
  return passes ? Schedule{config.problem, encode(choices), *digits, *tiles, *passes} : Optional<Schedule>{};
}

/// `selections` has one for each tile. Each kernel takes as many of the next passes as are within reach.
FFTUNE_CONSTEXPR Optional<Schedule> completed(const Config& config, Schedule schedule, const Selection* selections) {
  const Choices choices = *decode(schedule.id);
  const unsigned limit = block_byte_limit(config);
  for (unsigned index = 0; index < schedule.tiles.size; ++index) {
    if (selections[index].refusal) return {};
    schedule.tiles[index] = with_selection(schedule.tiles[index], selections[index], limit);
  }
  const unsigned reach = limit < kTicketBytes ? 0 : choices.stretched_reach_bytes();
  for (unsigned p = 0; p < schedule.passes.size; p = schedule.kernels.last().end_pass()) {
    const Tile& tile = schedule.tiles[schedule.passes[p].tile];
    Kernel kernel{p, 1, own_digits(tile), tile.lines, 0, tile.lines * tile.threads_per_line, 0, tile.blocks};
    while (const Optional<Kernel> longer = detail::extended(schedule, kernel, reach)) kernel = *longer;
    detail::fill(schedule, kernel, choices, limit);
    schedule.kernels.add(kernel);
  }
  return schedule;
}

/// The schedule of the config's id, with the ids of its tiles as a schedule has them. Empty if they do not go together.
FFTUNE_CONSTEXPR Optional<Schedule> pinned_schedule(const Config& config, const Id* tile_ids, unsigned count) {
  const Optional<Choices> choices = config.id && !refuse_config(config) ? decode(*config.id) : Optional<Choices>{};
  const Optional<Schedule> outlined = choices ? outline(config, *choices) : Optional<Schedule>{};
  if (!outlined || outlined->tiles.size != count) return {};
  Selection selections[kMaxDigits];
  for (unsigned index = 0; index < count; ++index) {
    Config tile = outlined->tiles[index].config;
    tile.id = tile_ids[index];
    selections[index] = plan::select(tile);
  }
  return completed(config, *outlined, selections);
}

/// Both, for host code. `select_tile` gives the Selection for a tile's config.
#if !defined(__CUDACC_RTC__)
template <class SelectTile>
Optional<Schedule> schedule(const Config& config, const Choices& choices, const SelectTile& select_tile) {
  const Optional<Schedule> outlined = outline(config, choices);
  if (!outlined) return {};
  Selection selections[kMaxDigits];
  for (unsigned index = 0; index < outlined->tiles.size; ++index)
    selections[index] = select_tile(outlined->tiles[index].config);
  return completed(config, *outlined, selections);
}
#endif

}  // namespace fftune_impl::plan::grid
