#include "user_kernel/json_file.hpp"

#include <algorithm>
#include <sstream>

#include "system/files.hpp"

namespace fftune::tool {
namespace {

/// Knows how far a parser has read.
class LineStream : public std::istringstream {
 public:
  explicit LineStream(const std::string& text) : std::istringstream(text), text_(text) {}

  /// The last character does not count: after a number it is one that the parser only looked at.
  size_t line() {
    const auto read = static_cast<size_t>(rdbuf()->pubseekoff(0, cur, in));
    for (; counted_ + 1 < read; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

 private:
  std::string_view text_;
  size_t counted_ = 0;
  size_t line_ = 1;
};

/// Requires valid JSON.
std::map<std::string, size_t> lines_of_values(const std::string& text) {
  using Event = Json::parse_event_t;

  struct Open {
    std::string place;
    bool is_list;
    size_t length = 0;
  };

  LineStream stream(text);
  std::map<std::string, size_t> lines;
  std::vector<Open> open;
  std::string place;
  const auto note = [&](int, Event event, const Json& part) {
    if (event == Event::object_end || event == Event::array_end) {
      open.pop_back();
      return true;
    }
    if (event == Event::key) place = open.back().place + '/' + part.get<std::string>();
    if (!open.empty() && open.back().is_list) place = fmt::format("{}/{}", open.back().place, open.back().length++);
    lines.emplace(place, stream.line());
    if (event == Event::object_start || event == Event::array_start)
      open.push_back({place, event == Event::array_start});
    return true;
  };
  std::ignore = Json::parse(stream, note);
  return lines;
}

}  // namespace

JsonFile::JsonFile(fs::path path, size_t most_bytes) : path_(std::move(path)) {
  const std::string text = read_file(path_, most_bytes);
  LineStream stream(text);
  const std::string where = Json::accept(stream) ? path_.string() : fmt::format("{}:{}", path_.string(), stream.line());
  values_ = at_place(where, [&] { return parse_json(text); });
  lines_ = lines_of_values(text);
}

size_t JsonFile::line(std::string place) const {
  while (!lines_.contains(place)) place.resize(place.rfind('/'));
  return lines_.at(place);
}

void JsonFile::refuse_other_keys(const JsonObject& object, const std::string& place) const {
  at(place + '/' + object.other_key().value_or(""), [&] { object.refuse_other_keys(); });
}

}  // namespace fftune::tool
