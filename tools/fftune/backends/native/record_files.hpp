// The native records as files: DIR/records/<SM>/database_<precision>_fwd.hpp.inc and their index.
#pragma once

#include <filesystem>

#include "backends/native/record.hpp"
#include "records/output_folder.hpp"

namespace fftune::tool::native {

/// Format 3 adds the records of convolutions and clusters. An index with none of them is written as format 2.
constexpr unsigned kIndexFormat = 3;

/// Depends on nothing but the records and the flags that ranked them.
Outputs native_outputs(const RecordSet& records, const RankOptions& options);

/// Whether the folder, or the one above a `records` folder, has an index.
bool holds_native_records(const std::filesystem::path& folder);

/// Each entry gets the basis, GPU and times that its comment gives.
RecordSet read_native_records(const std::filesystem::path& folder);

}  // namespace fftune::tool::native
