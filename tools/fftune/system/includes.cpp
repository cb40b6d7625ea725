#include "system/includes.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "system/files.hpp"
#include "system/hash.hpp"
#include "system/text.hpp"

namespace fftune::tool {
namespace {

constexpr size_t kLargestSource = size_t{64} << 20;

/// What follows #include, if the line has that.
std::optional<std::string_view> include_operand(std::string_view line) {
  constexpr std::string_view kDirective = "include";
  const size_t hash = line.find('#');
  if (hash == std::string_view::npos) return std::nullopt;
  line = trimmed(line.substr(hash + 1));
  if (!line.starts_with(kDirective)) return std::nullopt;
  return trimmed(line.substr(kDirective.size()));
}

std::optional<std::string_view> included_name(std::string_view line) {
  line = include_operand(line).value_or("");
  if (!line.starts_with('"') && !line.starts_with('<')) return std::nullopt;
  return line.substr(1, line.find_first_of("\">", 1) - 1);
}

}  // namespace

SourceFile read_source(std::string spelling, const fs::path& path) {
  return {std::move(spelling), path, read_file(path, kLargestSource)};
}

std::vector<SourceFile> read_with_includes(const std::vector<fs::path>& files, const std::vector<fs::path>& folders) {
  std::vector<SourceFile> sources;
  std::set<std::pair<std::string, fs::path>> seen;
  const auto add = [&](std::string_view spelling, const fs::path& path) {
    if (!seen.emplace(spelling, weakly_canonical(path)).second) return;
    sources.push_back(read_source(std::string(spelling), path));
  };
  for (const fs::path& file : files) add(file.native(), file);
  for (size_t next = 0; next < sources.size(); ++next) {
    // A copy, since the list grows.
    const SourceFile source = sources[next];
    std::vector<fs::path> places = folders;
    places.push_back(source.path.parent_path());
    for (const std::string_view line : split(source.text, '\n')) {
      const std::optional<std::string_view> name = included_name(line);
      if (!name) continue;
      for (const fs::path& place : places) {
        std::error_code not_a_path;
        if (is_regular_file(place / *name, not_a_path)) add(*name, place / *name);
      }
    }
  }
  return sources;
}

bool has_computed_include(const SourceFile& source) {
  return std::ranges::any_of(split(source.text, '\n'),
                             [](std::string_view line) { return include_operand(line) && !included_name(line); });
}

std::uint64_t hash_of_sources(const std::vector<SourceFile>& sources) {
  std::string hashes;
  for (const SourceFile& source : sources) hashes += hex(hash_of(source.text));
  return hash_of(hashes);
}

}  // namespace fftune::tool
