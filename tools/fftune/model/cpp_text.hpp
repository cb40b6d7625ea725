// What users write goes into generated C++, where each piece must stay the one thing that it is.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace fftune::tool {

bool is_identifier(std::string_view text);
bool is_qualified_name(std::string_view text);

/// It has no control character, and does not join the next line.
bool is_one_line(std::string_view text);

/// One line that opens no comment which would outlast it.
bool is_macro_text(std::string_view text);

/// One line with matching brackets, and no comment, quote, semicolon or #. The compiler judges the rest.
bool is_one_expression(std::string_view text);

/// Letters and digits, with one underscore for each run of anything else.
std::string as_identifier(std::string_view text);

/// Where an identifier stands.
enum class Naming { alone, member };

/// The text with each identifier replaced by what `rename` returns. A member follows `::`, `.` or `->`.
std::string renamed(std::string_view text, const std::function<std::string(std::string_view, Naming)>& rename);

std::set<std::string> identifiers_in(std::string_view text);

}  // namespace fftune::tool
