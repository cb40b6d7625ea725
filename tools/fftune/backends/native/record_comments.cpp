#include "backends/native/record_comments.hpp"

#include <regex>
#include <sstream>

#include "model/config_parser.hpp"
#include "model/quantities.hpp"
#include "rank/score.hpp"
#include "system/error.hpp"

namespace fftune::tool::native {
namespace {

constexpr size_t kLongestComment = 500;

/// Reads "stream 41.2 ns, conv 52 ns".
std::map<Workload, double> read_times(const std::string& text) {
  std::map<Workload, double> times;
  std::istringstream words(text);
  double time = 0;
  for (std::string word, unit; words >> word >> time >> unit && time > 0;) {
    if (const std::optional<Workload> workload = find_name<Workload>(word)) times[*workload] = time;
  }
  return times;
}

/// The words of the comments that follow an entry, however a formatter has wrapped them.
std::string comment_after(std::string_view rest) {
  std::string comment;
  for (const std::string_view line : split(rest, '\n')) {
    const size_t start = line.find("//");
    if (line.substr(0, start).find_first_not_of(",>; \t") != std::string_view::npos) break;
    std::istringstream words(std::string(start == std::string_view::npos ? "" : line.substr(start + 2)));
    for (std::string word; words >> word;) comment += ' ' + word;
  }
  return comment.substr(0, kLongestComment);
}

/// The problem that the words name, if its times can stand in this record. Otherwise the record's own.
Problem timed_problem(const std::string& words, const Problem& key) {
  try {
    Problem problem = parse_config(words).config.problem;
    problem.sm = key.sm;
    return can_serve(record_key(problem), key) ? problem : key;
  } catch (const Error&) {
    return key;
  }
}

}  // namespace

void read_comment(std::string_view text, Ranked& entry) {
  const std::string comment = comment_after(text.substr(0, 8 * kLongestComment));
  static const std::regex inherited(R"(; inherited from SM (\d{1,4}))");
  static const std::regex measured(R"(; measured(?: as (\S+))? on (.*) \((\d{1,6}) SMs\): (.*))");
  entry.has_lost_times = comment.find("; estimated") == std::string::npos;
  std::smatch match;
  if (std::regex_search(comment, match, measured)) {
    entry.time_ns = read_times(match[4]);
    if (entry.time_ns.empty()) return;
    entry.has_lost_times = false;
    entry.basis = Basis::measured;
    entry.score = score_of(entry.time_ns);
    entry.run = std::make_shared<const Run>(Run{.gpu = Gpu{match[2], entry.problem.sm, parse_unsigned(match.str(3))}});
    if (match[1].matched) entry.problem = timed_problem(match[1], entry.problem);
  } else if (std::regex_search(comment, match, inherited)) {
    entry.has_lost_times = false;
    entry.basis = Basis::inherited;
    entry.problem.sm = parse_unsigned(match.str(1));
  }
}

}  // namespace fftune::tool::native
