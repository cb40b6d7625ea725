// Which of the native back end's plans get timed.
#pragma once

#include "backend/candidate_list.hpp"
#include "backend/library.hpp"
#include "backend/native/shelf.hpp"

namespace fftune::tool::native {

class PlanSpace final : public Space {
 public:
  /// `planned` are the planner's choices, which the space always holds and opens with.
  PlanSpace(Scope scope, std::vector<plan::Plan> planned);

  std::vector<Candidate> opening() const override;
  std::vector<Candidate> neighbours(const Candidate& candidate) const override;

 private:
  /// Null for an incumbent whose elements per thread the model thinks little of.
  const Shelf* shelf_of(const plan::Plan& plan) const;
  void add_everything(CandidateList& list) const;
  void add_best_under_cap(CandidateList& list) const;
  void add(CandidateList& list, const plan::Plan& plan, unsigned ffts_per_block) const;

  Scope scope_;
  std::vector<plan::Plan> planned_;
  /// One for each sensible number of elements per thread: the planner's first, and then as the model ranks them.
  std::vector<Shelf> shelves_;
};

}  // namespace fftune::tool::native
