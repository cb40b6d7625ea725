// Which variant of a user's kernel an SM gets. Tuned headers and Python's winners both ask here.
#pragma once

#include <span>

#include "backends/backend.hpp"

namespace fftune::tool {

struct SweptVariant {
  Variant variant;
  std::optional<double> time_ns;  ///< empty if it was only compiled

  unsigned sm() const { return variant.ffts.front().problem.sm; }
};

/// In the order of the ranking. Those that no description can select are left out.
std::vector<Ranked> selectable_variants(const std::vector<Ranked>& ranking, const Library& library);

SweptVariant as_swept(const Ranked& ranked);

/// With its FFTs described for that SM.
Variant moved_to(Variant variant, unsigned sm);

/// The place of the SM's own best variant. Without one, that of the best which fits it, from the nearest SM that has
/// such a variant, as with records: those that were timed come first. `swept` are of one size, each SM's best first.
std::optional<size_t> variant_for(unsigned sm, std::span<const SweptVariant> swept, const Backend& backend);

/// From one SM to the next that could exist.
constexpr unsigned kSmStep = 10;

/// The SMs from `first_sm` up to the next range's, or without end, and what `variant_for` gives them.
struct SmRange {
  unsigned first_sm;
  std::optional<size_t> place;
};

std::vector<SmRange> variants_by_sm(std::span<const SweptVariant> swept, const Backend& backend);

}  // namespace fftune::tool
