// What a compile took from the disk, by the compiler's own account.
#pragma once

#include <string_view>

#include "system/files_read.hpp"

namespace fftune::tool {

struct Inputs {
  std::vector<FileRead> files;
  /// Where the search for one of those files passed by. A file that appeared there would be read in its place.
  std::vector<std::string> vacancies;

  /// Whether the compiler would read the same bytes now.
  bool stand() const;
};

/// `trace` has a line for each file that was opened, with a space before it for each level of nesting. `options` are
/// the compiler's, and `in_memory` names the headers that it was handed.
Inputs inputs_in_trace(std::string_view trace, const std::vector<std::string>& options,
                       const std::vector<std::string>& in_memory);

}  // namespace fftune::tool
