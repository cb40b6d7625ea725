// Real transforms whose size is a multiple of 4, in the normal mode, as the folded transform of half the size.
// Neighbouring threads hold neighbouring reals, so one shuffle makes a complex value of two. Each question goes to that
// inner plan, and the id is the inner plan's with version 3.
#pragma once

#include "stockham.hpp"

namespace fftune_impl::plan {

class HalvedFamily : public StagedFamily {
 public:
  static FFTUNE_CONSTEXPR FamilyTraits traits() {
    FamilyTraits own{"halved", 4, kMaxStages, true};
    own.permutes = own.shuffles = true;
    own.works_in_place = false;
    own.threads_multiple = 2;
    return own;
  }

  static FFTUNE_CONSTEXPR Plan inner(Plan plan) {
    plan.family = Family::stockham;
    plan.elements /= 2;
    return plan;
  }

  static FFTUNE_CONSTEXPR bool is_valid(const Problem& problem, const Plan& plan) {
    if (plan.threads % 2 != 0 || plan.elements % 2 != 0 || plan.elements > kMaxSlots) return false;
    // The threads take their own numbers again in an exchange through shared memory, next to the stage on the reals'
    // side.
    if (plan.stage_count < 2 || (plan.transfer != Transfer::whole && plan.transfer != Transfer::parts)) return false;
    return serves(problem) && StockhamFamily::is_valid(folded(problem), inner(plan)) && enters_aligned(plan) &&
           leaves_aligned(plan) && !is_crowded(problem.precision, plan);
  }

  static FFTUNE_CONSTEXPR Id encode(const Plan& plan) {
    return with_version(StockhamFamily::encode(inner(plan)), kHalvedIdVersion);
  }

  static FFTUNE_CONSTEXPR Optional<Plan> decode(const Problem& problem, Id id) {
    if (id != with_version(id, kHalvedIdVersion) || !serves(problem)) return {};
    const Optional<Plan> half = StockhamFamily::decode(folded(problem), with_version(id, kIdVersion));
    if (!half) return {};
    Plan plan = *half;
    plan.family = Family::halved;
    plan.elements *= 2;
    return plan;
  }

  static FFTUNE_CONSTEXPR unsigned row_units(const Problem& problem, const Plan& plan) {
    return StockhamFamily::row_units(folded(problem), inner(plan));
  }

  static FFTUNE_CONSTEXPR unsigned workspace_bytes(Precision /*unused*/, const Plan& /*unused*/) { return 0; }

  static FFTUNE_CONSTEXPR Work work(const Problem& problem, const Plan& plan, const ModelConstants& constants) {
    Work work = StockhamFamily::work(folded(problem), inner(plan), constants);
    // A shuffle and three choices for each value. Paired threads then meet in the banks on one side of an exchange.
    return work += {0, (3 + detail::kSlotsPerAccess) * plan.length, 0, 1.5 * value_bytes(folded(problem))};
  }

  static FFTUNE_CONSTEXPR unsigned barriers(const Problem& problem, const Plan& plan, bool within_warp) {
    return StockhamFamily::barriers(folded(problem), inner(plan), within_warp);
  }

  template <class Add>
  static FFTUNE_CONSTEXPR void each_length(const Problem& problem, Add add) {
    if (serves(problem)) add(problem.size / 2);
  }

  template <class Planner>
  static FFTUNE_CONSTEXPR void propose(const Problem& problem, Planner& planner) {
    if (serves(problem)) planner.try_length(Family::halved, problem.size / 2, Fit::dividing);
  }

 private:
  enum : unsigned { kHalvedIdVersion = 3 };

  static FFTUNE_CONSTEXPR bool serves(const Problem& problem) {
    return is_real(problem) && !is_folded(problem) && !problem.cluster && problem.size % 4 == 0 &&
           !requires_workspace(problem);
  }

  static FFTUNE_CONSTEXPR Problem folded(Problem problem) {
    problem.mode = real_mode::folded;
    return problem;
  }

  static FFTUNE_CONSTEXPR Id with_version(Id id, unsigned version) {
    return id >> bits(IdField::version) << bits(IdField::version) | version;
  }
};

}  // namespace fftune_impl::plan
