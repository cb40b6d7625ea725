// Hands records to the library's own selection, so that the tool and the compiler agree.
#pragma once

#include <fftune/plan/select.hpp>
#include <list>

#include "backends/native/record.hpp"

namespace fftune::tool::native {

/// The records that can serve a config, from every SM, as the library takes them. The set must outlive it.
class ServingRecords {
 public:
  ServingRecords(const plan::Config& config, const RecordSet& set);

  plan::Records view() const { return {records_.data(), static_cast<unsigned>(records_.size()), set_.terms}; }

  const Problem& key(const plan::Place& place) const { return keys_[place.record]; }

  const Entry& entry(const plan::Place& place) const { return set_.records.at(key(place))[place.index]; }

  /// Of the entries that selection tries, in its order.
  std::vector<plan::Place> places() const;

 private:
  Problem problem_;
  const RecordSet& set_;
  std::vector<Problem> keys_;
  std::list<std::vector<plan::Entry>> entries_;
  std::vector<plan::Record> records_;
};

struct Selected {
  plan::Selection selection;
  const Entry* entry = nullptr;  ///< null if no record lists it
};

/// The result points into `records`.
Selected select(const plan::Config& config, const RecordSet& records);

/// With the config's FFTs per block, or the suggested number if it names none. Requires a selection.
Candidate selected_candidate(const plan::Config& config, const plan::Selection& selection);

/// The entry's figures as far as they hold for this candidate of this problem. Those of another SM stay behind.
Ranked figures_for(const Entry& entry, const Problem& problem, const Candidate& candidate);

}  // namespace fftune::tool::native
