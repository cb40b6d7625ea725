#include "model/cpp_text.hpp"

#include <algorithm>
#include <cctype>

#include "system/text.hpp"

namespace fftune::tool {
namespace {

bool is_part_of_name(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_';
}

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         std::ranges::all_of(text, is_part_of_name);
}

bool is_qualified_name(std::string_view text) {
  const size_t colons = text.find("::");
  return is_identifier(text.substr(0, colons)) &&
         (colons == std::string_view::npos || is_qualified_name(text.substr(colons + 2)));
}

bool is_one_line(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char c) { return std::iscntrl(c) != 0; }) &&
         !trimmed(text).ends_with('\\');
}

bool is_macro_text(std::string_view text) {
  return is_one_line(text) && text.find("/*") == std::string_view::npos;
}

bool is_one_expression(std::string_view text) {
  constexpr std::string_view kOpening = "([{";
  constexpr std::string_view kClosing = ")]}";
  std::string awaited;
  for (const char c : text) {
    if (const size_t kind = kOpening.find(c); kind != std::string_view::npos) awaited += kClosing[kind];
    if (kClosing.find(c) == std::string_view::npos) continue;
    if (!awaited.ends_with(c)) return false;
    awaited.pop_back();
  }
  return awaited.empty() && !trimmed(text).empty() && is_macro_text(text) &&
         text.find_first_of(";#\"\\") == std::string_view::npos && text.find("//") == std::string_view::npos;
}

std::string as_identifier(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      result += c;
    } else if (!result.ends_with('_')) {
      result += '_';
    }
  }
  return result;
}

std::string renamed(std::string_view text, const std::function<std::string(std::string_view, Naming)>& rename) {
  std::string result;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::find_if_not(text.begin() + start, text.end(), is_part_of_name) - text.begin();
    const std::string_view piece = text.substr(start, std::max<size_t>(end - start, 1));
    if (is_identifier(piece)) {
      const std::string_view before = trimmed(text.substr(0, start));
      const bool is_member = before.ends_with("::") || before.ends_with('.') || before.ends_with("->");
      result += rename(piece, is_member ? Naming::member : Naming::alone);
    } else {
      result += piece;
    }
    start += piece.size();
  }
  return result;
}

std::set<std::string> identifiers_in(std::string_view text) {
  std::set<std::string> found;
  renamed(text, [&](std::string_view identifier, Naming) { return *found.emplace(identifier).first; });
  return found;
}

}  // namespace fftune::tool
