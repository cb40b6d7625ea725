// Other programs round a dump's numbers when they write it again: pandas keeps ten decimals. Such a result is still the
// one that it was.
#pragma once

#include <vector>

#include "store/source.hpp"

namespace fftune::tool {

class RoundedCopies {
 public:
  /// Knows the runs that the source holds now. The source must outlive it.
  explicit RoundedCopies(const Source& held) : held_(held), runs_(held.runs()) {}

  /// Gives the rows of one line of a dump the very numbers of those that are held, where only rounding parts them.
  void restore(std::vector<Measurement>& rows);

 private:
  const Source& held_;
  std::vector<Run> runs_;
  std::optional<SizeGroup> size_group_;  ///< of the last line, which the next is likely to share
  std::vector<Measurement> size_group_rows_;
};

}  // namespace fftune::tool
