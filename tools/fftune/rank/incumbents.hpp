// Keeps noise from changing the records each time they are measured again.
#pragma once

#include "rank/record.hpp"

namespace fftune::tool {

/// The source's measurements, with `incumbent` set on those of each EPT's first entry in the previous records.
class WithIncumbents final : public Source {
 public:
  WithIncumbents(const Source& source, RecordSet previous) : source_(source), previous_(std::move(previous)) {}

  std::vector<Run> runs() const override { return source_.runs(); }

  std::set<Family> families() const override { return source_.families(); }

  std::vector<Measurement> read(const Family& family) const override;

 private:
  const Source& source_;
  RecordSet previous_;
};

}  // namespace fftune::tool
