#include "report/page.hpp"

namespace fftune::tool {
namespace {

constexpr std::string_view kPageStart =
#include "report/page_start.inc"
    ;

/// In JSON a '<' stands only inside strings. Escaped, no name of a kernel or a GPU can end the script element.
std::string script_safe(const Json& data) {
  std::string safe;
  for (const char c : compact_text(data)) safe += c == '<' ? std::string("\\u003c") : std::string(1, c);
  return safe;
}

}  // namespace

std::string html_page(const Json& data) {
  return fmt::format("{}<script id=\"data\" type=\"application/json\">{}</script>\n</html>\n", kPageStart,
                     script_safe(data));
}

}  // namespace fftune::tool
