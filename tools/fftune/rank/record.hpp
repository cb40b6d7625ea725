// From rankings to records: which candidates become entries, and what a record borrows from others.
#pragma once

#include <map>
#include <set>

#include "rank/rank.hpp"
#include "store/catalog.hpp"

namespace fftune::tool {

/// Lists of candidates, best first, by record_key.
using Rankings = std::map<Problem, std::vector<Ranked>>;

/// All that selection reads. In a record each implementation comes once, with its best FFTs per block.
struct RecordSet {
  Rankings records;
  std::set<unsigned> measured_sms;
};

/// As another SM sees it: the figures stay behind.
Ranked inherited(Ranked ranked);

/// `options`, with the GPU models that the catalog chose.
RankOptions with_chosen_gpus(RankOptions options, const Catalog& catalog);

/// Records with no working candidate are left out.
Rankings rank_records(std::span<const Measurement> measurements, const RankOptions& options);

/// By problem, not by record_key: an inverse or another layout is ranked apart.
Rankings rank_problems(const Source& source, const RankOptions& options);

/// The native records of one family. They keep the best entry for each EPT and step of shared memory, and every other
/// that a cap could select.
Rankings make_records(const Rankings& rankings, const RankOptions& options);

/// The SMs on which native kernels were timed.
std::set<unsigned> measured_sms(const Source& source);

/// The native records of every family in the catalog.
RecordSet make_all_records(const Catalog& catalog, const RankOptions& options);

}  // namespace fftune::tool
