#include "pool/compiler_log.hpp"

#include <algorithm>

#include "model/quantities.hpp"
#include "system/text.hpp"

namespace fftune::tool {
namespace {

/// The 64 of "Used 64 registers".
std::optional<unsigned> number_before(std::string_view text, std::string_view unit) {
  const size_t end = text.find(unit);
  if (end == std::string_view::npos) return std::nullopt;
  const size_t start = text.find_last_not_of("0123456789", end - 1) + 1;
  return parse_unsigned(text.substr(start, end - start));
}

}  // namespace

CompiledKernel read_resources(std::string_view log, const std::string& symbol) {
  constexpr std::string_view kHeading = "Compiling entry function";
  const size_t start = std::min(log.find(fmt::format("{} '{}'", kHeading, symbol)), log.size());
  const std::string_view section = log.substr(start, log.find(kHeading, start + 1) - start);
  const std::optional<unsigned> registers = number_before(section, " registers");
  if (!registers) throw bad_environment("the compiler did not report the registers of {}", symbol);
  return {symbol, *registers, number_before(section, " bytes spill stores").value_or(0),
          number_before(section, " bytes smem").value_or(0)};
}

std::string first_error(std::string_view log) {
  const std::vector<std::string_view> lines = split(trimmed(log), '\n');
  // The surest come first: a warning, a path or a quoted line of the source may have the bare word too.
  for (const std::string_view sign : {"): error", "): catastrophic error", "ptxas error", "error", "fatal"}) {
    const auto has_sign = [&](std::string_view line) { return line.find(sign) != std::string_view::npos; };
    if (const auto found = std::ranges::find_if(lines, has_sign); found != lines.end()) return std::string(*found);
  }
  return std::string(lines.front());
}

}  // namespace fftune::tool
