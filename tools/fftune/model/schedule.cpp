#include "model/schedule.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "system/error.hpp"
#include "system/text.hpp"

namespace fftune::tool {
namespace {

/// Empty if all of it is left to the default.
std::string describe_tile_choice(const plan::grid::TileChoice& choice, bool is_cluster) {
  std::vector<std::string> words;
  if (choice.elements != 0) words.push_back(fmt::format("EPT {}", choice.most_elements()));
  if (choice.threads != 0)
    words.push_back(is_cluster ? counted(choice.cluster_blocks(), "block") : counted(choice.block_threads(), "thread"));
  if (choice.by_parts) words.emplace_back("parts");
  return fmt::to_string(fmt::join(words, ", "));
}

unsigned count_tiles(const Problem& problem, plan::Id id) {
  const plan::grid::Choices choices = *plan::grid::decode(id);
  return plan::grid::factoring(problem, choices)->digits.size + 1 - choices.rank_on_chip;
}

}  // namespace

plan::Config PinnedSchedule::config() const {
  return {.problem = problem, .cap = cap ? *cap : plan::Optional<unsigned>(), .id = id};
}

PinnedSchedule pin(const Schedule& schedule, std::optional<unsigned> cap) {
  PinnedSchedule pinned{schedule.problem, schedule.id, cap};
  for (const plan::grid::Tile& tile : schedule.tiles) pinned.tiles.push_back(tile.id);
  return pinned;
}

Schedule unpin(const PinnedSchedule& pinned) {
  const auto count = static_cast<unsigned>(pinned.tiles.size());
  if (const auto made = plan::grid::pinned_schedule(pinned.config(), pinned.tiles.data(), count)) return *made;
  throw bad_input("{} with these tiles is not a schedule of {}", pinned.id, describe(pinned.problem));
}

Candidate candidate_of(const Schedule& schedule) {
  Implementation most{.id = schedule.id, .shared_bytes_per_fft = schedule.most_shared_bytes()};
  for (const plan::grid::Tile& tile : schedule.tiles) {
    const Problem& problem = tile.config.problem;
    most.elements_per_thread =
        std::max(most.elements_per_thread, plan::shape(problem, *plan::decode(problem, tile.id)).elements_per_thread);
  }
  for (const plan::grid::Kernel& kernel : schedule.kernels)
    most.threads_per_fft = std::max(most.threads_per_fft, kernel.threads);
  return {most};
}

std::vector<std::uint64_t> kernels_signature(const Schedule& schedule) {
  std::vector<std::uint64_t> numbers;
  for (const plan::grid::Axis& axis : schedule.factoring.axes)
    numbers.insert(numbers.end(), {axis.digits, axis.padded});
  for (const plan::grid::Digit& digit : schedule.factoring.digits) numbers.push_back(digit.radix);
  numbers.push_back(schedule.tiles.size);
  for (const plan::grid::Tile& tile : schedule.tiles) numbers.push_back(tile.id);
  for (const plan::grid::Pass& pass : schedule.passes) numbers.push_back(pass.lines);
  for (const plan::grid::Kernel& kernel : schedule.kernels)
    numbers.insert(numbers.end(),
                   {kernel.passes, kernel.group, kernel.lag, kernel.threads, kernel.blocks_per_sm, kernel.frees_cache});
  return numbers;
}

std::string count_launches(const Schedule& schedule) {
  return fmt::format("{}, {} {}", counted(schedule.kernels.size, "kernel"), schedule.passes.size,
                     schedule.passes.size == 1 ? "pass" : "passes");
}

bool is_schedule_id(const Problem& problem, plan::Id id) {
  const auto choices = plan::grid::decode(id);
  const auto factoring = choices ? plan::grid::factoring(problem, *choices) : plan::Optional<plan::grid::Factoring>();
  return factoring && choices->rank_on_chip <= factoring->digits.size;
}

double rough_score(const Problem& problem, plan::Id id) {
  constexpr double kForOtherChoices = 1.1;
  const plan::grid::Choices choices = *plan::grid::decode(id);
  const unsigned tiles = count_tiles(problem, id);
  plan::grid::Choices usual{choices.rank_on_chip, choices.cluster};
  std::ranges::copy(choices.axes, usual.axes);
  usual.skew = plan::grid::usual_skew(problem, choices);
  if (tiles > 1) usual.reach = plan::grid::usual_reach(problem.sm);
  return tiles * (plan::grid::encode(usual) == id ? 1 : kForOtherChoices);
}

std::string describe_choices(const Problem& problem, plan::Id id) {
  const plan::grid::Choices choices = *plan::grid::decode(id);
  const plan::grid::Factoring factoring = *plan::grid::factoring(problem, choices);
  const unsigned tiles = count_tiles(problem, id);
  std::string text = describe(factoring);
  if (tiles == 1 || choices.rank_on_chip > 1 || choices.cluster) {
    text += fmt::format(", {}in a {}",
                        tiles == 1                 ? ""
                        : choices.rank_on_chip > 1 ? "planes "
                                                   : "rows ",
                        choices.cluster ? "cluster" : "block");
  }
  if (tiles > 1) {
    text += choices.reach == 0 ? ", apart"
                               : fmt::format(", reach {} KiB, distance {} MiB{}", choices.reach_bytes() / 1024,
                                             choices.distance_bytes() >> 20, choices.frees_cache ? ", read once" : "");
  }
  for (unsigned tile = 0; tile < std::min(tiles, plan::grid::kChosenTiles); ++tile) {
    const std::string words = describe_tile_choice(choices.tiles[tile], choices.cluster && tile + 1 == tiles);
    if (!words.empty()) text += fmt::format("; tile {}: {}", tile + 1, words);
  }
  return text;
}

std::string describe(const plan::grid::Factoring& factoring) {
  std::vector<std::string> axes;
  for (const plan::grid::Axis& axis : factoring.axes) {
    std::vector<unsigned> radices;
    for (unsigned digit = 0; digit < axis.digits; ++digit)
      radices.push_back(factoring.digits[axis.first_digit + digit].radix);
    const std::string product = radices.empty() ? "1" : fmt::to_string(fmt::join(radices, "*"));
    axes.push_back(axis.padded != 0 ? fmt::format("{} padded to {}", axis.extent, product) : product);
  }
  return fmt::to_string(fmt::join(axes, " x "));
}

}  // namespace fftune::tool
