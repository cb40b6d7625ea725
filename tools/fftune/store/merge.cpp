#include "store/merge.hpp"

#include "model/error.hpp"
#include "store/dump.hpp"
#include "store/dump_line.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

bool is_database(const fs::path& file) {
  // Looking into a pipe would use up its first bytes.
  if (!is_regular_file(file)) return false;
  constexpr std::string_view kMagic = "SQLite format 3";
  std::string start(kMagic.size(), '\0');
  open_input(file).read(start.data(), std::ssize(start));
  return start == kMagic;
}

}  // namespace

Merged merge(Store& store, const std::filesystem::path& file) {
  Merged merged;
  const auto add = [&](const std::vector<Measurement>& measurements) {
    merged.read += measurements.size();
    merged.added += store.add(measurements);
  };
  if (is_database(file)) {
    const Store other(file, Access::read);
    store.in_transaction([&] {
      for (const Family& family : other.families()) {
        const std::vector<Measurement> measurements = other.read(family);
        at_place(file.string(), [&] { add(measurements); });
      }
    });
  } else {
    store.in_transaction(
        [&] { for_each_dump_line(file, [&](std::string_view line, DumpPosition) { add(parse_dump_line(line)); }); });
  }
  return merged;
}

}  // namespace fftune::tool
