#include "random_grid.hpp"

#include <cmath>

#include "random_plane.hpp"

namespace fftune::test {
namespace {

unsigned random_extent(Dice& dice, unsigned largest) {
  unsigned extent = dice.between(dice.one_in(4) ? 1 : (largest + 3) / 4, largest);
  const unsigned most_prime = dice.one_in(3) ? largest : dice.one_in(3) ? 2 : 7;
  while (plan::largest_prime_factor(extent) > most_prime) extent -= extent / plan::largest_prime_factor(extent);
  return extent;
}

}  // namespace

plan::Config random_grid(Dice& dice, unsigned largest) {
  plan::Extents extents{dice.between(1, plan::kMaxRank)};
  const unsigned longest = dice.between(0, extents.rank - 1);
  for (unsigned turn = 1, rest = largest; turn <= extents.rank; ++turn) {
    const auto share = static_cast<unsigned>(std::pow(rest, 1.0 / (extents.rank + 1 - turn)));
    rest /= extents.along[(longest + turn) % extents.rank] = random_extent(dice, share);
  }
  plan::Problem problem = plan::with_extents({}, extents);
  problem.grid = true;
  problem.precision = dice.one_in(4) ? plan::Precision::fp64 : plan::Precision::fp32;
  problem.sm = dice.among({700U, 750U, 800U, 860U, 900U, 900U, 900U, 1200U});
  problem.convolution = dice.one_in(3);
  problem.type = static_cast<fft_type>(problem.convolution ? 2 * dice.between(0, 1) : dice.between(0, 5) % 5);
  const bool may_turn = problem.type == fft_type::c2c && !problem.convolution;
  if (plan::is_inverse(problem.type) || (may_turn && dice.one_in(2))) problem.direction = fft_direction::inverse;
  problem.columns = dice.one_in(5);
  plan::Config config{with_random_lengths(dice, problem)};
  if (dice.one_in(6)) config.cap = 1024U << dice.between(0, 6);
  return config;
}

plan::grid::Choices random_choices(Dice& dice, const plan::Problem& problem) {
  const auto grade = [&] { return dice.between(0, plan::grid::kGrades - 1); };
  plan::grid::Choices choices;
  if (dice.one_in(4)) choices.rank_on_chip = dice.between(1, plan::rank(problem));
  choices.cluster = choices.rank_on_chip > 1 && dice.one_in(2);
  for (unsigned axis = 0; axis + (choices.rank_on_chip > 1 ? choices.rank_on_chip : 0) < plan::rank(problem); ++axis) {
    choices.axes[axis].digits = dice.one_in(2) ? 1 : dice.one_in(4) ? dice.between(3, 4) : 2;
    choices.axes[axis].is_padded = choices.axes[axis].digits > 1 && dice.one_in(4);
  }
  choices.skew = grade();
  choices.reach = dice.one_in(4) ? 0 : dice.between(1, 2);
  choices.distance = grade();
  choices.frees_cache = choices.distance % 2 == 0;
  for (plan::grid::TileChoice& tile : choices.tiles)
    tile = {dice.one_in(2) ? grade() : 0, dice.one_in(2) ? grade() % 5 : 0, dice.one_in(4)};
  return choices;
}

plan::grid::GridSelection select_grid(const plan::Config& config) {
  return plan::grid::select({config}, [](const plan::Config& tile) { return plan::select(tile); });
}

std::string grid_operators(const plan::Config& config) {
  const plan::Problem& problem = config.problem;
  const char* const types[] = {"c2c", "c2r", "r2c", "dct2", "dct3"};
  std::string text = array_operators(problem) + "Type<fft_type::" + types[static_cast<unsigned>(problem.type)] + ">()";
  text += problem.convolution                           ? " + Convolution()"
          : problem.direction == fft_direction::forward ? " + Direction<fft_direction::forward>()"
                                                        : " + Direction<fft_direction::inverse>()";
  if (problem.columns) text += " + experimental::ThreadLayout<experimental::thread_layout::transposed>()";
  if (config.cap) text += " + MaxSharedMemory<" + std::to_string(*config.cap) + ">()";
  if (config.id) text += " + Implementation<" + std::to_string(*config.id) + ">()";
  return text + " + SM<" + std::to_string(problem.sm) + ">() + Grid()";
}

}  // namespace fftune::test
