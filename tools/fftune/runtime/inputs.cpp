#include "runtime/inputs.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "system/files.hpp"

namespace fftune::tool {
namespace {

bool holds_file(const std::string& path) {
  std::error_code not_a_path;
  return fs::is_regular_file(path, not_a_path);
}

/// The places that are searched before the one where `path` was found. The trace does not give the name that was asked
/// for, so each folder that holds the file yields one.
void add_earlier_places(const std::string& path, const fs::path& includer, const std::vector<fs::path>& folders,
                        std::set<std::string>& places) {
  for (auto found = folders.begin(); found != folders.end(); ++found) {
    const std::string prefix = *found / "";
    if (!path.starts_with(prefix)) continue;
    const std::string name = path.substr(prefix.size());
    places.insert(includer.parent_path() / name);
    for (auto earlier = folders.begin(); earlier != found; ++earlier) places.insert(*earlier / name);
  }
}

}  // namespace

bool Inputs::stand() const {
  return are_unchanged(files) && std::ranges::none_of(vacancies, holds_file);
}

Inputs inputs_in_trace(std::string_view trace, const std::vector<std::string>& options,
                       const std::vector<std::string>& in_memory) {
  std::vector<fs::path> folders;
  for (const std::string& option : options) {
    if (option.starts_with("-I")) folders.emplace_back(option.substr(2));
  }
  std::vector<std::string> paths;
  std::set<std::string> places;
  std::vector<fs::path> includers;
  std::istringstream lines{std::string(trace)};
  for (std::string line; std::getline(lines, line);) {
    const size_t depth = std::min(line.find_first_not_of(' '), includers.size());
    const std::string path = line.substr(depth);
    includers.resize(depth);
    if (std::ranges::count(in_memory, path) == 0) {
      add_earlier_places(path, depth > 0 ? includers.back() : fs::path(), folders, places);
      paths.push_back(path);
      // Should it be gone by now, its return must count as a change.
      places.insert(path);
    }
    includers.emplace_back(path);
  }
  std::erase_if(places, holds_file);
  return {hash_files(std::move(paths)), {places.begin(), places.end()}};
}

}  // namespace fftune::tool
