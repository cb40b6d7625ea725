#include "report/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftune::tool {

std::string format_table(const std::vector<Column>& columns, const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::string> lines(rows.size() + 1);
  for (size_t c = 0; c < columns.size(); ++c) {
    size_t width = 0;
    for (const auto& row : rows) width = std::max(width, row[c].size());
    if (width == 0) continue;
    width = std::max(width, columns[c].heading.size());
    for (size_t l = 0; l < lines.size(); ++l) {
      const std::string& cell = l == 0 ? columns[c].heading : rows[l - 1][c];
      const std::string padding(width - cell.size(), ' ');
      lines[l] += (columns[c].align == Align::left ? cell + padding : padding + cell) + "  ";
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

std::string format_time(double nanoseconds) {
  // The factor counts 99.996 as the 100.0 that it is rounded to.
  const int decimals = 3 - static_cast<int>(std::floor(std::log10(nanoseconds * 1.00005)));
  return fmt::format("{:.{}f}", nanoseconds, std::clamp(decimals, 0, 9));
}

std::string format_change(double ratio) {
  return fmt::format("{:+.1f}%", (ratio - 1) * 100);
}

}  // namespace fftune::tool
