// One line of a JSON Lines dump: a problem, a run, and under "results" one array for each column. Naming each of them
// once, instead of in every row, makes a dump a fifth of the size.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/measurement.hpp"

namespace fftune::tool {

/// The measurements must share their problem and run. Ends with a newline.
std::string format_dump_line(std::span<const Measurement> measurements);

/// Throws bad input for an unknown or missing key, a value of the wrong kind, or a measurement with a flaw.
std::vector<Measurement> parse_dump_line(std::string_view line);

struct DumpHead {
  Problem problem;
  Run run;
};

/// Skips the results unread, which must come last, as format_dump_line puts them.
DumpHead parse_dump_head(std::string_view line);

}  // namespace fftune::tool
