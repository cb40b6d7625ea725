// Which of a cuFFTDx record's entries get timed, and with how many FFTs per block. There are few, so nothing is
// searched.
#pragma once

#include "backend/candidate_list.hpp"
#include "backend/library.hpp"
#include "cufftdx/database.hpp"

namespace fftune::tool::cufftdx {

class EntrySpace final : public Space {
 public:
  /// Throws if the scope admits no entry.
  EntrySpace(const Scope& scope, const std::vector<Entry>& entries);

  std::vector<Candidate> opening() const override { return candidates_.all(); }

  std::vector<Candidate> neighbours(const Candidate&, Goal) const override { return {}; }

 private:
  CandidateList candidates_;
};

}  // namespace fftune::tool::cufftdx
