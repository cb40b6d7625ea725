// The native records as files: DIR/records/<SM>/database_<precision>_fwd.hpp.inc and their index.
#pragma once

#include <filesystem>

#include "backends/native/record.hpp"
#include "records/output_folder.hpp"

namespace fftune::tool::native {

constexpr unsigned kIndexFormat = 4;

Outputs native_outputs(const RecordSet& records);

/// Whether the folder, or the one above a `records` folder, has an index.
bool holds_native_records(const std::filesystem::path& folder);

/// Of any format.
RecordSet read_native_records(const std::filesystem::path& folder);

}  // namespace fftune::tool::native
