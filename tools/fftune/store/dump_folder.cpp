#include "store/dump_folder.hpp"

#include <algorithm>
#include <iterator>

#include "store/dump_line.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool {

DumpFolder::DumpFolder(const std::filesystem::path& folder) {
  if (!exists(folder)) return;
  for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
    if (file.extension() != ".jsonl") continue;
    for_each_dump_line(file, [&](std::string_view line, DumpPosition position) {
      DumpHead head = parse_dump_head(line);
      runs_.insert(std::move(head.run));
      lines_.insert({size_group_of(head.problem), {files_.size(), position}});
    });
    files_.push_back(file);
  }
}

std::vector<Run> DumpFolder::runs() const {
  return {runs_.begin(), runs_.end()};
}

std::set<SizeGroup> DumpFolder::size_groups() const {
  std::set<SizeGroup> size_groups;
  for (const auto& [size_group, line] : lines_) size_groups.insert(size_group);
  return size_groups;
}

std::vector<Measurement> DumpFolder::read(const SizeGroup& size_group) const {
  std::vector<Measurement> measurements;
  for (auto [next, end] = lines_.equal_range(size_group); next != end; ++next) {
    const auto& [file, position] = next->second;
    std::ifstream stream = open_input(files_[file]);
    std::string line;
    std::getline(stream.seekg(position.offset), line);
    std::vector<Measurement> rows =
        at_place(fmt::format("{}:{}", files_[file].string(), position.line), [&] { return parse_dump_line(line); });
    std::move(rows.begin(), rows.end(), std::back_inserter(measurements));
  }
  return measurements;
}

}  // namespace fftune::tool
