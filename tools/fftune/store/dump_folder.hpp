// The dumps in a folder, as a source. Opening it reads only the head of each line.
#pragma once

#include <map>

#include "store/dump.hpp"

namespace fftune::tool {

class DumpFolder final : public Source {
 public:
  /// Reads the `.jsonl` files in the folder and below it. A missing folder holds none.
  explicit DumpFolder(const std::filesystem::path& folder);

  std::vector<Run> runs() const override;
  std::set<SizeGroup> size_groups() const override;
  std::vector<Measurement> read(const SizeGroup& size_group) const override;

 private:
  struct Line {
    size_t file;
    DumpPosition position;
  };

  std::vector<std::filesystem::path> files_;
  std::set<Run> runs_;
  std::multimap<SizeGroup, Line> lines_;
};

}  // namespace fftune::tool
