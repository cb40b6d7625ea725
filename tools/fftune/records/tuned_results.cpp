#include "records/tuned_results.hpp"

#include <algorithm>

#include "store/dump_line.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

constexpr std::string_view kResultsStart = "R\"results(";
constexpr std::string_view kResultsEnd = ")results\"";

/// One for each workload of its score.
std::vector<Measurement> rows_of_winner(const Ranked& winner) {
  Run run = *winner.run;
  // The header must not depend on where the database lies.
  if (run.origin) run.origin->file = fs::path(run.origin->file).filename();
  Measurement row{.run = std::make_shared<const Run>(std::move(run)),
                  .problem = winner.problem,
                  .candidate = winner.candidate,
                  .workload = winner.run->kernel ? Workload::user : Workload::stream,
                  .resources = winner.resources,
                  .variant = winner.variant};
  if (winner.time_ns.empty()) return {row};
  std::vector<Measurement> rows;
  for (const auto& [workload, time] : winner.time_ns) {
    row.workload = workload;
    row.status = Status::ok;
    row.time_ns = time;
    rows.push_back(row);
  }
  return rows;
}

std::vector<Measurement> results_in(const fs::path& header) {
  constexpr size_t kLargestHeader = 64 << 20;
  const std::string text = read_file(header, kLargestHeader);
  const size_t start = text.rfind(kResultsStart);
  const size_t end = text.find(kResultsEnd, start);
  if (end == std::string::npos) throw bad_input("it does not hold the results that it was tuned by; emit it again");
  std::vector<Measurement> rows;
  const std::string_view lines = std::string_view(text).substr(0, end).substr(start + kResultsStart.size());
  for (const std::string_view line : split(trimmed(lines), '\n'))
    std::ranges::move(parse_dump_line(line), std::back_inserter(rows));
  return rows;
}

}  // namespace

std::string format_tuned_results(const std::vector<Ranked>& winners) {
  std::string lines;
  for (const Ranked& winner : winners) {
    // In JSON a bracket stands only inside strings. Escaped, no name can start or end the literal.
    for (const char c : format_dump_line(rows_of_winner(winner)))
      lines += c == '(' || c == ')' ? fmt::format("\\u{:04x}", int{c}) : std::string(1, c);
  }
  return fmt::format("\n#if 0  // What fftune diff reads.\n{}\n{}{}\n#endif\n", kResultsStart, lines, kResultsEnd);
}

std::vector<Measurement> read_tuned_results(const fs::path& folder) {
  std::vector<Measurement> rows;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (!file.filename().string().starts_with("tuned_") || file.extension() != ".hpp") continue;
    std::ranges::move(at_place(file.string(), [&] { return results_in(file); }), std::back_inserter(rows));
  }
  return rows;
}

}  // namespace fftune::tool
