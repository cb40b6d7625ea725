// Results as CSV (RFC 4180), one to a row.
#pragma once

#include "export/groups.hpp"

namespace fftune::tool {

/// The columns of the view `results` come first. Returns how many rows there were.
size_t write_csv(const Source& source, const Sink& write);

}  // namespace fftune::tool
