// Opens a file as an fftune database of the current schema.
#pragma once

#include "store/sqlite.hpp"

namespace fftune::tool {

/// An older schema is migrated in memory, so the file stays as it is.
sqlite::Connection open_for_reading(const std::filesystem::path& path);

sqlite::Connection open_for_writing(const std::filesystem::path& path);

}  // namespace fftune::tool
