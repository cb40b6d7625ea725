#include "backends/native/split_space.hpp"

#include <algorithm>
#include <fftune/plan/families.hpp>
#include <map>

#include "backends/candidate_list.hpp"
#include "backends/native/modelled.hpp"

namespace fftune::tool::native {
namespace {

/// Adds the valid plans that start with these radices. Middle radices below 4 serve only where nothing else is left.
void add_completions(const Problem& problem, plan::Plan start, unsigned rest, std::vector<plan::Plan>& plans) {
  constexpr unsigned kLeastRadix = 4;
  const unsigned index = start.stage_count++;
  start.radices[index] = rest;
  if (rest >= plan::kLeastSplitElements && plan::is_valid(problem, start)) plans.push_back(start);
  if (start.stage_count == plan::kMaxStages) return;
  for (unsigned radix = index == 1 ? 2 : kLeastRadix; radix <= start.elements && radix < rest; ++radix) {
    start.radices[index] = radix;
    if (rest % radix == 0) add_completions(problem, start, rest / radix, plans);
  }
}

/// With at most one stage more than the fewest that their elements per thread allow.
std::vector<plan::Plan> split_plans(const Problem& problem) {
  const unsigned length = plan::executed_size(problem);
  std::vector<plan::Plan> all;
  for (unsigned blocks = 1; blocks <= plan::most_blocks_per_cluster(problem.sm); blocks *= 2) {
    for (unsigned elements = plan::kLeastSplitElements; elements <= plan::kMaxSlots; elements *= 2) {
      plan::Plan start = plan::split_plan(length, {elements, blocks, elements});
      const unsigned most_stages = start.stage_count + 1;
      std::ranges::fill(std::span(start.radices).subspan(start.stage_count = 1), 0);
      std::vector<plan::Plan> plans;
      add_completions(problem, start, length / elements, plans);
      std::ranges::copy_if(plans, std::back_inserter(all),
                           [&](const plan::Plan& each) { return each.stage_count <= most_stages; });
    }
  }
  std::ranges::stable_sort(all, {}, [&](const plan::Plan& each) { return plan::split_cost(problem, each); });
  return all;
}

}  // namespace

SplitSpace::SplitSpace(Scope scope) : scope_(std::move(scope)), plans_(split_plans(scope_.problem)) {
  std::erase_if(plans_, [&](const plan::Plan& each) { return !usual_candidate(scope_, each); });
}

std::vector<Candidate> SplitSpace::opening() const {
  // Registers decide among the shapes, and no model knows them. So each gets a turn, unless it is far behind.
  constexpr double kFarBehind = 2;
  const size_t most_of_a_shape = scope_.effort <= Effort::standard   ? 1
                                 : scope_.effort == Effort::thorough ? 4
                                                                     : plans_.size();
  CandidateList list;
  std::map<std::pair<unsigned, unsigned>, size_t> taken;
  for (plan::Plan plan : plans_) {
    const double behind = plan::split_cost(scope_.problem, plan) - plan::split_cost(scope_.problem, plans_.front());
    if (scope_.effort <= Effort::standard && behind > kFarBehind) break;
    if (++taken[{plan.elements, plan.blocks}] > most_of_a_shape) continue;
    list.add(*usual_candidate(scope_, plan));
    plan.computes_twiddles = !plan.computes_twiddles;
    if (scope_.effort == Effort::exhaustive) list.add(*usual_candidate(scope_, plan));
  }
  return list.all();
}

std::vector<Candidate> SplitSpace::neighbours(const Candidate& candidate, Goal /*goal*/) const {
  constexpr size_t kOtherRadices = 4;
  const plan::Plan own = *plan::decode(scope_.problem, candidate.implementation.id);
  CandidateList list;
  const auto add = [&](const plan::Plan& plan, unsigned ffts_per_block) {
    const Candidate other{native_implementation(scope_.problem, plan), ffts_per_block};
    if (other != candidate && admits(scope_, other)) list.add(other);
  };
  plan::Plan other_twiddles = own;
  other_twiddles.computes_twiddles = !own.computes_twiddles;
  add(other_twiddles, candidate.ffts_per_block);
  for (plan::Plan plan : plans_) {
    plan.computes_twiddles = own.computes_twiddles;
    if (plan.elements == own.elements && plan.blocks == own.blocks && list.all().size() <= kOtherRadices)
      add(plan, candidate.ffts_per_block);
  }
  if (candidate.ffts_per_block > 1) add(own, candidate.ffts_per_block / 2);
  add(own, candidate.ffts_per_block * 2);
  return list.all();
}

}  // namespace fftune::tool::native
