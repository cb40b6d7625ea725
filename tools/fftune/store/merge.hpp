#pragma once

#include "store/store.hpp"

namespace fftune::tool {

struct Merged {
  size_t read = 0;
  size_t added = 0;
};

/// Adds a database or a JSON Lines dump, wholly or not at all. Merging a file again adds nothing.
Merged merge(Store& store, const std::filesystem::path& file);

}  // namespace fftune::tool
