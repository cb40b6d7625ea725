#include "rank/incumbents.hpp"

#include <algorithm>

namespace fftune::tool {

std::vector<Measurement> WithIncumbents::read(const Family& family) const {
  std::vector<Measurement> measurements = source_.read(family);
  for (Measurement& measurement : measurements) {
    const auto record = previous_.records.find(record_key(measurement.problem));
    if (record == previous_.records.end() || measurement.run->backend != Backend::native) continue;
    const std::vector<Ranked>& entries = record->second;
    const unsigned ept = measurement.candidate.implementation.elements_per_thread;
    const auto first = std::find_if(entries.begin(), entries.end(), [&](const Ranked& entry) {
      return entry.basis == Basis::measured && entry.candidate.implementation.elements_per_thread == ept;
    });
    if (first != entries.end() && first->candidate == measurement.candidate) {
      measurement.incumbent = first - entries.begin() + 1;
    }
  }
  return measurements;
}

}  // namespace fftune::tool
