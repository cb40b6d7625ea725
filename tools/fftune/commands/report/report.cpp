#include "commands/report/report.hpp"

#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

constexpr std::string_view kPageStart =
#include "commands/page_start.inc"
    ;

/// In JSON a '<' stands only inside strings. Escaped, no name of a kernel or a GPU can end the script element.
std::string script_safe(const Json& data) {
  std::string safe;
  for (const char c : compact_text(data)) safe += c == '<' ? std::string("\\u003c") : std::string(1, c);
  return safe;
}

}  // namespace

size_t write_report(const ReportOptions& options) {
  check_output_file(options.out, options.catalog);
  std::vector<fs::path> benchmarks = options.catalog.shipped ? shipped_benchmarks() : std::vector<fs::path>();
  benchmarks.insert(benchmarks.end(), options.benchmarks.begin(), options.benchmarks.end());
  for (const fs::path& file : benchmarks) {
    std::error_code missing;
    if (equivalent(file, options.out, missing))
      throw bad_input("--out names {}, which the report reads", file.string());
  }
  const Catalog catalog(options.catalog);
  Json data = page_data(catalog, options.ranking);
  const size_t problems = data.at("views").size();
  if (problems == 0) {
    if (const auto other = describe_other_version(catalog, options.ranking))
      throw answer_is_no("nothing to report: {}", *other);
    const std::string where = options.ranking.kernel ? " in the kernel " + in_quotes(*options.ranking.kernel) : "";
    throw answer_is_no("nothing to report: no candidate was timed{}; run fftune sweep on a GPU", where);
  }
  data["peers"] = read_peer_times(benchmarks);
  replace_file(options.out, fmt::format("{}<script id=\"data\" type=\"application/json\">{}</script>\n</html>\n",
                                        kPageStart, script_safe(data)));
  return problems;
}

}  // namespace fftune::tool
