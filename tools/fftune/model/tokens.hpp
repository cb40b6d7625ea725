// Just enough of C++'s lexical rules to read descriptions and record files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fftune::tool {

struct Token {
  std::string_view text;  ///< a word, a number, a string literal or one other character; a view into the source
  size_t line;            ///< from 1
};

/// Comments and namespace prefixes are left out. Bytes beyond ASCII, such as a byte-order mark, count as space.
std::vector<Token> tokenize(std::string_view source);

bool is_word(const Token& token);

/// In quotes, for a message.
std::string spelling(const std::vector<Token>& tokens);

/// The arguments of the template whose name is at `position`, which is left at the closing `>`. Empty if no `<`
/// follows.
std::vector<std::vector<Token>> template_arguments(const std::vector<Token>& tokens, size_t& position);

/// A decimal literal such as `32u` or `32'768`, or a product of them.
std::uint64_t integer_argument(const std::vector<Token>& argument, std::uint64_t most);

/// The argument's one word.
std::string_view word_argument(const std::vector<Token>& argument);

}  // namespace fftune::tool
