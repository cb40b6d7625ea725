#include "backend/includes.hpp"

#include <optional>
#include <set>

#include "model/text.hpp"
#include "system/files.hpp"
#include "system/hash.hpp"

namespace fftune::tool {
namespace {

constexpr size_t kLargestSource = size_t{64} << 20;

std::optional<std::string_view> included_name(std::string_view line) {
  constexpr std::string_view kDirective = "include";
  const size_t hash = line.find('#');
  if (hash == std::string_view::npos) return std::nullopt;
  line = trimmed(line.substr(hash + 1));
  if (!line.starts_with(kDirective)) return std::nullopt;
  line = trimmed(line.substr(kDirective.size()));
  if (!line.starts_with('"') && !line.starts_with('<')) return std::nullopt;
  return line.substr(1, line.find_first_of("\">", 1) - 1);
}

}  // namespace

std::uint64_t hash_with_includes(const std::vector<fs::path>& files, const std::vector<fs::path>& folders) {
  std::vector<fs::path> pending = files;
  std::set<fs::path> seen;
  std::string hashes;
  while (!pending.empty()) {
    const fs::path file = pending.back();
    pending.pop_back();
    if (!seen.insert(weakly_canonical(file)).second) continue;
    const std::string text = read_file(file, kLargestSource);
    hashes += hex(hash_of(text));

    std::vector<fs::path> places = folders;
    places.push_back(file.parent_path());
    for (const std::string_view line : split(text, '\n')) {
      const std::optional<std::string_view> name = included_name(line);
      if (!name) continue;
      for (const fs::path& place : places) {
        std::error_code not_a_path;
        if (is_regular_file(place / *name, not_a_path)) pending.push_back(place / *name);
      }
    }
  }
  return hash_of(hashes);
}

}  // namespace fftune::tool
