#include "model/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <string>

#include "model/quantities.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace fftune::tool {
namespace {

bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '\'';
}

/// How long the comment or space at the start is; 0 if there is none.
size_t blank_length(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  const auto first = static_cast<unsigned char>(rest.front());
  return std::isspace(first) != 0 || first > 127 || first == '\\' ? 1 : 0;
}

/// How long the string literal at the start is; 0 if there is none, or its line ends first.
size_t string_length(std::string_view rest) {
  for (size_t end = 1; rest.starts_with('"') && end < rest.size() && rest[end] != '\n'; ++end) {
    if (rest[end] == '"') return end + 1;
    if (rest[end] == '\\') ++end;
  }
  return 0;
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  for (size_t line = 1, length = 0; !source.empty(); source.remove_prefix(length)) {
    length = blank_length(source);
    if (length > 0) {
      line += std::count(source.begin(), source.begin() + length, '\n');
    } else if (source.starts_with("::")) {
      length = 2;
      if (!tokens.empty() && is_word(tokens.back())) tokens.pop_back();
    } else {
      const size_t word = std::find_if_not(source.begin(), source.end(), is_word_character) - source.begin();
      length = std::max<size_t>({word, string_length(source), 1});
      tokens.push_back({source.substr(0, length), line});
    }
  }
  return tokens;
}

bool is_word(const Token& token) {
  return is_word_character(token.text.front());
}

std::string spelling(const std::vector<Token>& tokens) {
  std::string text;
  for (const Token& token : tokens) text += token.text;
  return in_quotes(text);
}

std::vector<std::vector<Token>> template_arguments(const std::vector<Token>& tokens, size_t& position) {
  if (position + 1 == tokens.size() || tokens[position + 1].text != "<") return {};
  const std::string_view name = tokens[position].text;
  std::vector<std::vector<Token>> arguments(1);
  for (position += 2; position < tokens.size() && tokens[position].text != "<"; ++position) {
    const Token& token = tokens[position];
    if (token.text == ">") return arguments;
    if (token.text == ",") {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  throw bad_input("the arguments of {} do not end with '>'", in_quotes(name));
}

std::uint64_t integer_argument(const std::vector<Token>& argument, std::uint64_t most) {
  std::uint64_t product = 1;
  bool is_product = argument.size() % 2 == 1;
  for (size_t i = 0; is_product && i < argument.size(); i += 2) {
    std::string digits(argument[i].text.substr(0, argument[i].text.find_last_not_of("uUlL") + 1));
    std::erase(digits, '\'');
    is_product = std::isdigit(static_cast<unsigned char>(digits[0])) != 0 && (i == 0 || argument[i - 1].text == "*");
    if (is_product) product *= parse_whole(digits, most / std::max<std::uint64_t>(product, 1));
  }
  if (!is_product) throw bad_input("expected a number, not {}", spelling(argument));
  return product;
}

std::string_view word_argument(const std::vector<Token>& argument) {
  if (argument.size() != 1) throw bad_input("expected one name, not {}", spelling(argument));
  return argument.front().text;
}

}  // namespace fftune::tool
