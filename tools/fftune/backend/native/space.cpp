#include "backend/native/space.hpp"

#include <algorithm>

#include "backend/native/estimate.hpp"
#include "backend/native/exchanges.hpp"
#include "backend/native/stages.hpp"

namespace fftune::tool::native {
namespace {

using plan::Plan;

// Compiling is nearly all of a sweep's time, so these numbers set its length.
constexpr size_t kPlansPerShelf = 12;
constexpr size_t kExhaustivePlansPerShelf = 24;
constexpr size_t kMostDividingShelves = 8;
constexpr size_t kMostRaggedShelves = 2;
constexpr size_t kOpeningSize = 28;
constexpr size_t kOpeningUnderCap = 4;
constexpr unsigned kQuickSlots = 16;
constexpr size_t kOtherStages = 3;

/// The numbers of elements per thread that deserve a shelf, the most promising first.
std::vector<unsigned> sensible_elements(const Scope& scope, const PlansByElements& plans) {
  std::multimap<double, unsigned> by_cycles;
  for (const auto& [elements, staged] : plans) by_cycles.emplace(ideal_cycles(scope.problem, staged.front()), elements);
  std::vector<unsigned> chosen;
  size_t dividing = 0;
  size_t ragged = 0;
  for (const auto& [cycles, elements] : by_cycles) {
    const Plan& best = plans.at(elements).front();
    const bool divides = best.length % best.threads == 0;
    // Slots that do not divide the length cost two more exchanges, and pay only where the others are poor.
    const bool promising = divides ? ++dividing <= kMostDividingShelves
                                   : cycles < 1.15 * by_cycles.begin()->first && ++ragged <= kMostRaggedShelves;
    const std::vector<unsigned>& listed = scope.elements_per_thread;
    if (listed.empty() ? promising || (divides && scope.effort == Effort::exhaustive)
                       : std::ranges::count(listed, elements) > 0) {
      chosen.push_back(elements);
    }
  }
  return chosen;
}

/// The next number of FFTs per block on either side, or all that the user listed.
std::vector<unsigned> adjacent_ffts_per_block(const Scope& scope, const Candidate& candidate) {
  std::vector<unsigned> options = ffts_per_block_options(scope, candidate.implementation, candidate.ffts_per_block);
  if (!scope.ffts_per_block.empty()) return options;
  const auto own = std::ranges::find(options, candidate.ffts_per_block);
  return {own == options.begin() ? own : std::prev(own), std::ranges::next(own, 2, options.end())};
}

}  // namespace

PlanSpace::PlanSpace(Scope scope, std::vector<Plan> planned) : scope_(std::move(scope)), planned_(std::move(planned)) {
  const Problem& problem = scope_.problem;
  PlansByElements plans =
      staged_plans(problem, scope_.effort == Effort::exhaustive ? kExhaustivePlansPerShelf : kPlansPerShelf);
  std::vector<unsigned> order = sensible_elements(scope_, plans);
  // Backwards, since each moves its shelf to the front.
  for (const Plan& plan : std::vector<Plan>(planned_.rbegin(), planned_.rend())) {
    const unsigned elements = plan::shape(problem, plan).elements_per_thread;
    std::vector<Plan>& staged = plans[elements];
    if (std::ranges::none_of(staged, [&](const Plan& other) { return same_stages(plan, other); }))
      staged.push_back(plan);
    std::erase(order, elements);
    order.insert(order.begin(), elements);
  }
  for (const unsigned elements : order) {
    Shelf shelf(scope_, plans.at(elements));
    if (!shelf.variants().empty()) shelves_.push_back(std::move(shelf));
  }
}

std::vector<Candidate> PlanSpace::opening() const {
  CandidateList list;
  for (const Plan& plan : planned_) {
    if (const std::optional<Candidate> candidate = usual_candidate(scope_, plan)) list.add(*candidate);
  }
  for (const Shelf& shelf : shelves_) list.add(shelf.best([](const Variant&) { return true; })->candidate);
  for (const Shelf& shelf : shelves_) {
    if (list.all().size() >= kOpeningSize) break;
    // Shelves that compile slowly get their other steps as neighbours, once they have done well.
    const bool is_quick = plan::slots(shelf.variants().front().plan) <= kQuickSlots;
    if (!is_quick && &shelf != &shelves_.front() && scope_.elements_per_thread.empty()) continue;
    for (const Variant* variant : shelf.best_of_each_step()) list.add(variant->candidate);
  }
  if (scope_.cap) add_best_under_cap(list);
  if (scope_.effort == Effort::exhaustive) add_everything(list);
  return list.all();
}

std::vector<Candidate> PlanSpace::neighbours(const Candidate& candidate) const {
  const Plan plan = *plan::decode(scope_.problem, candidate.implementation.id);
  const Shelf* shelf = shelf_of(plan);
  CandidateList list;
  const auto add_all = [&](const std::vector<Plan>& plans) {
    for (const Plan& other : plans) add(list, other, candidate.ffts_per_block);
  };
  for (const unsigned other : adjacent_ffts_per_block(scope_, candidate)) add(list, plan, other);
  if (shelf != nullptr) {
    add_all(shelf->other_exchanges(plan));
    for (const Variant* variant : shelf->best_of_each_step()) list.add(variant->candidate);
    add_all(shelf->other_stages(plan, kOtherStages));
  }
  add_all(twiddle_variants(scope_.problem, plan));
  return list.all();
}

const Shelf* PlanSpace::shelf_of(const Plan& plan) const {
  const auto elements = [](const Shelf& shelf) { return shelf.variants().front().plan.elements; };
  const auto found = std::ranges::find(shelves_, plan.elements, elements);
  return found == shelves_.end() ? nullptr : &*found;
}

void PlanSpace::add_everything(CandidateList& list) const {
  for (const Shelf& shelf : shelves_) {
    for (const Variant& variant : shelf.variants()) {
      std::vector<Plan> plans = twiddle_variants(scope_.problem, variant.plan);
      plans.push_back(variant.plan);
      const Candidate& usual = variant.candidate;
      for (const unsigned ffts_per_block : ffts_per_block_options(scope_, usual.implementation, usual.ffts_per_block)) {
        for (const Plan& plan : plans) add(list, plan, ffts_per_block);
      }
    }
  }
}

/// The best that are not on the list yet, from the first few shelves in turn.
void PlanSpace::add_best_under_cap(CandidateList& list) const {
  constexpr size_t kShelves = 2;
  for (size_t turn = 0; turn < kOpeningUnderCap && !shelves_.empty(); ++turn) {
    const Variant* variant = shelves_[turn % std::min(kShelves, shelves_.size())].best(
        [&](const Variant& other) { return fits_cap(scope_, other.candidate) && !list.contains(other.candidate); });
    if (variant != nullptr) list.add(variant->candidate);
  }
}

void PlanSpace::add(CandidateList& list, const Plan& plan, unsigned ffts_per_block) const {
  const Candidate candidate{native_implementation(scope_.problem, plan), ffts_per_block};
  if (plan::is_valid(scope_.problem, plan) && admits(scope_, candidate)) list.add(candidate);
}

}  // namespace fftune::tool::native
