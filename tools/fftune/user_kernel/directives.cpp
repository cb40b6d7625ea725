#include "user_kernel/directives.hpp"

#include <algorithm>
#include <charconv>

#include "model/cpp_text.hpp"
#include "model/tokens.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace fftune::tool {
namespace {

struct Directive {
  std::string place;  ///< "filter.cu:7"
  std::string keyword;
  std::vector<std::string> words;  ///< after that; at least one
  bool has_arguments = false;      ///< a bracket follows the first word with no space
};

void append_directives(const SourceFile& source, std::vector<Directive>& directives) {
  const std::vector<std::string_view> lines = split(without_byte_order_mark(source.text), '\n');
  size_t first_number = 1;  // modulo 2^64, after a #line
  for (size_t index = 0; index < lines.size(); ++index) {
    if (!lines[index].starts_with('#')) continue;
    const size_t number = first_number + index;
    std::string text(lines[index].substr(1));
    while (text.ends_with('\\') && index + 1 < lines.size()) text += fmt::format(" {}", lines[++index]);
    const std::vector<Token> tokens = tokenize(text);
    if (tokens.size() < 2) continue;
    if (size_t next = 0; tokens[0].text == "line" &&
                         std::from_chars(tokens[1].text.begin(), tokens[1].text.end(), next).ec == std::errc())
      first_number = next - (index + 1);
    Directive directive{fmt::format("{}:{}", source.path.string(), number), std::string(tokens[0].text)};
    for (const Token& token : std::span(tokens).subspan(1)) directive.words.emplace_back(token.text);
    directive.has_arguments =
        tokens.size() > 2 && tokens[2].text == "(" && tokens[2].text.begin() == tokens[1].text.end();
    directives.push_back(std::move(directive));
  }
}

/// The words in each macro's text, less its own arguments.
std::map<std::string, std::set<std::string>> macro_words(const KernelFile& file,
                                                         std::span<const Directive> directives) {
  std::map<std::string, std::set<std::string>> macros;
  for (const auto& [macro, text] : file.origin.defines) macros[macro] = identifiers_in(text);
  for (const auto& [place, keyword, words, has_arguments] : directives) {
    if (keyword != "define") continue;
    const auto body = has_arguments ? std::ranges::find(words, ")") : words.begin() + 1;
    std::set<std::string> used(body, words.end());
    for (const std::string& argument : std::span(words.begin(), body)) used.erase(argument);
    macros[words.front()].merge(used);
  }
  return macros;
}

/// Those that the preprocessor looks up as macros, or that it defines.
std::set<std::string> words_looked_up(const Directive& directive,
                                      const std::map<std::string, std::set<std::string>>& macros) {
  const auto& [place, keyword, words, has_arguments] = directive;
  if (keyword == "define" || keyword == "ifdef" || keyword == "ifndef") return {words.front()};
  if (keyword != "if" && keyword != "elif") return {};
  std::vector<std::string> expanded;
  for (size_t index = 0; index < words.size(); ++index) {
    const bool is_only_tested = (index >= 1 && words[index - 1] == "defined") ||
                                (index >= 2 && words[index - 2] == "defined" && words[index - 1] == "(");
    if (!is_only_tested) expanded.push_back(words[index]);
  }
  for (size_t next = 0; next < expanded.size(); ++next) {
    const auto macro = macros.find(expanded[next]);
    if (macro == macros.end()) continue;
    for (const std::string& word : macro->second) {
      if (std::ranges::count(expanded, word) == 0) expanded.push_back(word);
    }
  }
  std::set<std::string> found(words.begin(), words.end());
  found.insert(expanded.begin(), expanded.end());
  return found;
}

}  // namespace

void refuse_parameters_in_directives(const KernelFile& file) {
  std::vector<Directive> directives;
  for (const SourceFile& source : file.sources) append_directives(source, directives);
  const auto macros = macro_words(file, directives);
  for (const Directive& directive : directives) {
    const std::set<std::string> words = words_looked_up(directive, macros);
    for (const TunedParameter& parameter : file.tuning.parameters) {
      if (!words.contains(parameter.name)) continue;
      throw bad_input("{}: the parameter {} is a constexpr, which the preprocessor does not see; use if constexpr",
                      directive.place, parameter.name);
    }
  }
}

}  // namespace fftune::tool
