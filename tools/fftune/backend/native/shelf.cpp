#include "backend/native/shelf.hpp"

#include <algorithm>
#include <fftune/plan/planner.hpp>
#include <set>

#include "backend/native/estimate.hpp"
#include "backend/native/exchanges.hpp"

namespace fftune::tool::native {

std::optional<Candidate> usual_candidate(const Scope& scope, const plan::Plan& plan) {
  const Problem& problem = scope.problem;
  const Implementation implementation = native_implementation(problem, plan);
  const unsigned batching = plan::implicit_batching(problem.precision);
  unsigned planned = plan::planned_ffts_per_block(problem, plan, plan::architecture(problem.sm).shared_bytes_per_block);
  if (fits_cap(scope, {implementation, batching})) {
    while (!fits_cap(scope, {implementation, planned})) planned -= batching;
  }
  return nearest_candidate(scope, implementation, planned);
}

bool same_stages(const plan::Plan& a, const plan::Plan& b) {
  return a.threads == b.threads && std::ranges::equal(a.radices, b.radices);
}

Shelf::Shelf(const Scope& scope, const std::vector<plan::Plan>& staged) : problem_(scope.problem) {
  for (const plan::Plan& stages : staged) {
    for (const plan::Plan& plan : exchange_variants(problem_, stages)) {
      const std::optional<Candidate> candidate = usual_candidate(scope, plan);
      if (candidate) variants_.push_back({plan, *candidate, halvings(problem_, plan), ideal_cycles(problem_, plan)});
    }
  }
  std::ranges::stable_sort(variants_, {}, &Variant::ideal_cycles);
}

const Variant* Shelf::best(const Wanted& wanted) const {
  const Variant* best = nullptr;
  for (const Variant& variant : variants_) {
    if (best != nullptr && variant.ideal_cycles >= best->cycles) break;
    if (!wanted(variant)) continue;
    if (!variant.cycles) variant.cycles = cycles_with_conflicts(problem_, variant.plan);
    if (best == nullptr || variant.cycles < best->cycles) best = &variant;
  }
  return best;
}

std::vector<const Variant*> Shelf::best_of_each_step() const {
  std::set<unsigned> steps;
  for (const Variant& variant : variants_) steps.insert(variant.halvings);
  std::vector<const Variant*> found;
  found.reserve(steps.size());
  for (const unsigned step : steps) found.push_back(best([&](const Variant& other) { return other.halvings == step; }));
  return found;
}

std::vector<plan::Plan> Shelf::other_exchanges(const plan::Plan& plan) const {
  const auto other_transfer = [&](const plan::Plan& other) { return other.transfer != plan.transfer; };
  const auto other_banking = [&](const plan::Plan& other) {
    return same_stages(other, plan) && other.transfer == plan.transfer && other.banking != plan.banking;
  };
  std::vector<plan::Plan> found;
  add_alternative(plan, other_transfer, found);
  add_alternative(plan, other_banking, found);
  return found;
}

std::vector<plan::Plan> Shelf::other_stages(const plan::Plan& plan, size_t most) const {
  std::vector<plan::Plan> found;
  const auto is_new = [&](const plan::Plan& other) {
    return !same_stages(other, plan) && std::ranges::none_of(found, std::bind_front(same_stages, other));
  };
  while (found.size() < most && add_alternative(plan, is_new, found)) {
  }
  return found;
}

bool Shelf::add_alternative(const plan::Plan& plan, const std::function<bool(const plan::Plan&)>& wanted,
                            std::vector<plan::Plan>& found) const {
  const unsigned step = halvings(problem_, plan);
  const Variant* variant = best([&](const Variant& other) { return other.halvings == step && wanted(other.plan); });
  if (variant != nullptr) found.emplace_back(variant->plan).twiddles = plan.twiddles;
  return variant != nullptr;
}

}  // namespace fftune::tool::native
