#include <algorithm>
#include <regex>
#include <sstream>

#include "backends/native/record_files.hpp"
#include "model/config_parser.hpp"
#include "model/quantities.hpp"
#include "model/tokens.hpp"
#include "rank/score.hpp"
#include "records/record_file.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool::native {
namespace {

constexpr size_t kLargestIndex = 1 << 20;
constexpr size_t kMostIncludes = 1024;
constexpr size_t kLongestComment = 500;

fs::path index_path(const fs::path& folder) {
  const bool is_records_folder = fs::weakly_canonical(folder / ".").filename() == kRecordsFolder;
  return is_records_folder && !exists(folder / kIndexName) ? folder / ".." / kIndexName : folder / kIndexName;
}

struct Index {
  std::set<unsigned> measured_sms;
  std::vector<fs::path> files;
  std::optional<unsigned> cap;
  bool prices_memory = false;
};

Index parse_index(std::string_view text) {
  const std::vector<Token> tokens = tokenize(text);
  Index index;
  std::optional<unsigned> format;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    if (word == "FFTUNE_DATABASE_FORMAT") format = parse_unsigned(tokens[i + 1].text);
    if (word == "FFTUNE_DATABASE_CAP") index.cap = parse_unsigned(tokens[i + 1].text);
    if (word == "FFTUNE_DATABASE_PRICES_MEMORY") index.prices_memory = tokens[i + 1].text == "true";
    if (word == "include" && tokens[i + 1].text == "\"") {
      const std::string_view rest = text.substr(tokens[i + 1].text.data() + 1 - text.data());
      const fs::path file = rest.substr(0, rest.find_first_of("\"\n"));
      if (!rest.substr(file.native().size()).starts_with('"')) {
        throw bad_input("the #include in line {} has no closing quote", tokens[i].line);
      }
      if (std::ranges::count(index.files, file) == 0) index.files.push_back(file);
      if (index.files.size() > kMostIncludes) throw bad_input("an index may include {} files", kMostIncludes);
    }
    if (word != "sm_list") continue;
    for (const std::vector<Token>& sm : template_arguments(tokens, i)) {
      if (!sm.empty()) index.measured_sms.insert(parse_unsigned(word_argument(sm)));
    }
  }
  if (!format || *format < 1 || *format > kIndexFormat)
    throw bad_input("this is not an index of format 1 to {}; emit it again", kIndexFormat);
  return index;
}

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

/// The compiler ignores the comment, so one that was reworded is no error. It only leaves the entry with no figures.
void read_provenance(const std::string& text, Ranked& entry) {
  static const std::regex inherited(R"(; inherited from SM (\d{1,4}))");
  static const std::regex measured(R"(; measured(?: as (\S+))? on (.*) \((\d{1,6}) SMs\): (.*))");
  entry.has_lost_times = text.find("; estimated") == std::string::npos;
  std::smatch match;
  if (std::regex_search(text, match, measured)) {
    entry.time_ns = read_times(match[4]);
    if (entry.time_ns.empty()) return;
    entry.has_lost_times = false;
    entry.basis = Basis::measured;
    entry.score = score_of(entry.time_ns);
    entry.run = std::make_shared<const Run>(Run{.gpu = Gpu{match[2], entry.problem.sm, parse_unsigned(match.str(3))}});
    if (match[1].matched) entry.problem = timed_problem(match[1], entry.problem);
  } else if (std::regex_search(text, match, inherited)) {
    entry.has_lost_times = false;
    entry.basis = Basis::inherited;
    entry.problem.sm = parse_unsigned(match.str(1));
  }
}

Ranked read_entry(const RecordFile& file, const Problem& key, const FileEntry& listed) {
  const plan::Id id = listed.candidate.implementation.id;
  const auto plan = plan::decode(key, id);
  if (!plan) {
    throw bad_input("{}:{}: {} is not the id of an implementation of {}", file.path.string(), listed.line, id,
                    describe(key));
  }
  Ranked entry{.candidate = {native_implementation(key, *plan), listed.candidate.ffts_per_block}, .problem = key};
  read_provenance(comment_after(std::string_view(file.text).substr(listed.offset + listed.length, 8 * kLongestComment)),
                  entry);
  return entry;
}

}  // namespace

bool holds_native_records(const std::filesystem::path& folder) {
  return is_directory(folder) && exists(index_path(folder));
}

RecordSet read_native_records(const std::filesystem::path& folder) {
  if (!holds_native_records(folder)) {
    throw bad_input("{} has no {}; name a folder that fftune emit wrote", folder.string(), kIndexName);
  }
  const fs::path path = index_path(folder);
  const std::string text = read_file(path, kLargestIndex);
  const Index index = at_place(path.string(), [&] { return parse_index(text); });
  RecordSet set{.measured_sms = index.measured_sms, .cap = index.cap, .prices_memory = index.prices_memory};
  for (const fs::path& included : index.files) {
    const RecordFile file = read_record_file(path.parent_path() / included);
    for (const auto& [key, entries, candidates] : file.records) {
      for (const FileEntry& entry : candidates) set.candidates[key].push_back(read_entry(file, key, entry));
      for (const FileEntry& entry : entries) set.records[key].push_back(read_entry(file, key, entry));
    }
  }
  return set;
}

}  // namespace fftune::tool::native
