// Plain text in aligned columns.
#pragma once

#include <string>
#include <vector>

namespace fftune::tool {

enum class Align { left, right };

struct Column {
  std::string heading;
  Align align = Align::right;
};

/// Each row has one cell for each column. A column whose cells are all empty is left out.
std::string format_table(const std::vector<Column>& columns, const std::vector<std::vector<std::string>>& rows);

/// Four significant digits, and never an exponent.
std::string format_time(double nanoseconds);

/// "+12.5%" for 1.125.
std::string format_change(double ratio);

}  // namespace fftune::tool
