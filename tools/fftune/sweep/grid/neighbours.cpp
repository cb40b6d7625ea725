#include "sweep/grid/neighbours.hpp"

#include <algorithm>

namespace fftune::tool {
namespace {

using plan::grid::Choices;
using plan::grid::kGrades;

/// One field of `Choices`.
struct Knob {
  std::function<unsigned(Choices)> get;
  std::function<void(Choices&, unsigned)> set;
  unsigned least = 0;
  unsigned most = kGrades - 1;
  /// Tried from 0, which stands for a default and so lies next to no value.
  std::vector<unsigned> usual = {};
  bool changes_passes = false;
};

template <class Field>
Knob knob_of(Field field, unsigned least, unsigned most, std::vector<unsigned> usual = {}) {
  const auto set = [field](Choices& choices, unsigned value) {
    field(choices) = static_cast<std::remove_reference_t<decltype(field(choices))>>(value);
  };
  return {[field](Choices choices) -> unsigned { return field(choices); }, set, least, most, std::move(usual)};
}

std::vector<Knob> knobs_of_passes() {
  std::vector<Knob> knobs{knob_of(
                              [](Choices & c) -> auto& { return c.rank_on_chip; }, 1, plan::kMaxRank),
                          knob_of(
                              [](Choices & c) -> auto& { return c.cluster; }, 0, 1)};
  for (unsigned a = 0; a < plan::kMaxRank; ++a) {
    knobs.push_back(knob_of(
        [a](Choices & c) -> auto& { return c.axes[a].digits; }, 1, plan::grid::kMaxDigitsPerAxis));
    knobs.push_back(knob_of(
        [a](Choices & c) -> auto& { return c.axes[a].is_padded; }, 0, 1));
  }
  for (Knob& knob : knobs) knob.changes_passes = true;
  return knobs;
}

const std::vector<Knob>& all_knobs() {
  static const std::vector<Knob> all = [] {
    constexpr unsigned kLast = kGrades - 1;
    std::vector<Knob> knobs{knob_of([](Choices & c) -> auto& { return c.reach; }, 0, kLast, {4, 6, 7})};
    std::ranges::move(knobs_of_passes(), std::back_inserter(knobs));
    knobs.push_back(knob_of(
        [](Choices & c) -> auto& { return c.skew; }, 0, kLast));
    for (unsigned t = 0; t < plan::grid::kChosenTiles; ++t) {
      knobs.push_back(knob_of([t](Choices & c) -> auto& { return c.tiles[t].threads; }, 0, kLast, {3, 4, 5, 6, 7}));
      knobs.push_back(knob_of([t](Choices & c) -> auto& { return c.tiles[t].elements; }, 0, kLast, {2, 4, 6, 7}));
      knobs.push_back(knob_of(
          [t](Choices & c) -> auto& { return c.tiles[t].by_parts; }, 0, 1));
    }
    knobs.push_back(knob_of(
        [](Choices & c) -> auto& { return c.distance; }, 0, kLast));
    knobs.push_back(knob_of(
        [](Choices & c) -> auto& { return c.frees_cache; }, 0, 1));
    return knobs;
  }();
  return all;
}

/// Each list leads away from the value, and its first with other kernels is a neighbour.
std::vector<std::vector<unsigned>> ways_from(unsigned value, const Knob& knob, bool is_thorough) {
  std::vector<std::vector<unsigned>> ways;
  for (unsigned other = knob.least; other <= knob.most; ++other) {
    const bool is_usual = !knob.usual.empty() && (value == 0 ? std::ranges::count(knob.usual, other) > 0 : other == 0);
    if (other != value && (is_thorough || is_usual)) ways.push_back({other});
  }
  if (is_thorough || (value == 0 && !knob.usual.empty())) return ways;
  ways.resize(ways.size() + 2);
  for (unsigned other = value + 1; other <= knob.most; ++other) ways.end()[-2].push_back(other);
  for (unsigned other = value; other-- > knob.least;) ways.back().push_back(other);
  return ways;
}

/// Other passes start from the default tiles and skew, and from the usual reach where there was nothing to chain.
Choices turned(const Schedule& schedule, const Knob& knob, unsigned value) {
  Choices choices = *plan::grid::decode(schedule.id);
  knob.set(choices, value);
  if (!knob.changes_passes) return choices;
  std::ranges::fill(choices.tiles, plan::grid::TileChoice{});
  if (schedule.tiles.size == 1) choices.reach = plan::grid::usual_reach(schedule.problem.sm);
  // A padded axis needs two digits at least.
  for (plan::grid::AxisChoice& axis : choices.axes) axis.digits = std::max(axis.digits, axis.is_padded ? 2U : 1U);
  choices.skew = plan::grid::usual_skew(schedule.problem, choices);
  return choices;
}

/// Bluestein's algorithm takes several times the work of an axis that can do without it.
bool pads_needlessly(const Problem& problem, const Choices& choices) {
  for (unsigned a = 0; a < plan::rank(problem); ++a) {
    if (choices.axes[a].is_padded && !plan::grid::needs_chirp(plan::extents(problem)[a], problem.precision))
      return true;
  }
  return false;
}

}  // namespace

Neighbourhood::Neighbourhood(const GridSelector& selector, const Scope& scope)
    : selector_(selector), config_{.problem = scope.problem}, is_thorough_(scope.effort >= Effort::thorough) {
  if (scope.cap) config_.cap = *scope.cap;
}

std::optional<SelectedGrid> Neighbourhood::schedule(plan::Id id) const {
  plan::Config pinned = config_;
  pinned.id = id;
  const SelectedGrid selected = selector_.select(pinned);
  return selected.refusal ? std::nullopt : std::optional(selected);
}

std::vector<SelectedGrid> Neighbourhood::planned() const {
  std::vector<SelectedGrid> found;
  for (unsigned index = 0; index < plan::grid::kPlannedChoices; ++index) {
    const plan::Optional<Choices> choices = plan::grid::planned(config_, index);
    if (const auto made = choices ? schedule(plan::grid::encode(*choices)) : std::nullopt) found.push_back(*made);
  }
  return found;
}

std::vector<SelectedGrid> Neighbourhood::neighbours(const Schedule& schedule) const {
  const std::vector<std::uint64_t> own = kernels_signature(schedule);
  std::vector<SelectedGrid> found;
  for (const Knob& knob : all_knobs()) {
    for (const std::vector<unsigned>& way : ways_from(knob.get(*plan::grid::decode(schedule.id)), knob, is_thorough_)) {
      for (const unsigned value : way) {
        const Choices choices = turned(schedule, knob, value);
        const auto made =
            pads_needlessly(config_.problem, choices) ? std::nullopt : this->schedule(plan::grid::encode(choices));
        if (!made || kernels_signature(made->schedule) == own) continue;
        found.push_back(*made);
        break;
      }
    }
  }
  return found;
}

plan::Id with_changes_of(plan::Id base, const std::vector<plan::Id>& others) {
  const Choices first = *plan::grid::decode(base);
  Choices merged = first;
  for (auto id = others.rbegin(); id != others.rend(); ++id) {
    const Choices other = *plan::grid::decode(*id);
    const auto differs = [&](const Knob& knob) { return knob.get(other) != knob.get(first); };
    if (std::ranges::any_of(all_knobs(), [&](const Knob& knob) { return knob.changes_passes && differs(knob); }))
      continue;
    for (const Knob& knob : all_knobs()) {
      if (differs(knob)) knob.set(merged, knob.get(other));
    }
  }
  return plan::grid::encode(merged);
}

}  // namespace fftune::tool
