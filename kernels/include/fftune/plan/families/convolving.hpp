// What Bluestein's and Rader's algorithms share: two passes through the stages, around a product with a filter's
// spectrum. That is the first table of the workspace, and has `length` values.
#pragma once

#include "staged.hpp"

namespace fftune_impl::plan {

class ConvolvingFamily : public StagedFamily {
 public:
  static FFTUNE_CONSTEXPR Id encode(const Plan& plan) { return write_id(plan, plan.stage_count); }

  static FFTUNE_CONSTEXPR unsigned filter_bytes(Precision precision, const Plan& plan) {
    return plan.length * 2 * part_bytes(precision);
  }

 protected:
  enum : unsigned { kMostStages = 4 };  ///< an id has room for no more radices

  static FFTUNE_CONSTEXPR bool convolves(const Problem& problem, const Plan& plan, const FamilyTraits& traits) {
    return plan.transfer != Transfer::shuffle && has_valid_stages(problem, plan, traits) && requires_workspace(problem);
  }

  static FFTUNE_CONSTEXPR Work both_passes(const Problem& problem, const Plan& plan, const ModelConstants& constants,
                                           const Work& around) {
    Work work = stages_work(problem, plan, constants);
    work += Work{work};
    work += around;
    return work += folding_work(problem);
  }
};

}  // namespace fftune_impl::plan
