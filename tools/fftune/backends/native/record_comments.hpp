// Records of formats 1 to 3 have their times only in the comment after each entry.
#pragma once

#include "rank/rank.hpp"

namespace fftune::tool::native {

/// Gives the entry the basis, GPU and times of the comment that `text` starts with. The compiler ignores it, so one
/// that was reworded is no error, and only sets `has_lost_times`.
void read_comment(std::string_view text, Ranked& entry);

}  // namespace fftune::tool::native
