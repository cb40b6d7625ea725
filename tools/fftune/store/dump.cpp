#include "store/dump.hpp"

#include <algorithm>
#include <memory>
#include <tuple>

#include "store/dump_line.hpp"
#include "store/fingerprint.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

constexpr size_t kLongestLine = 16 << 20;
constexpr size_t kMostResultsPerLine = 1000;
/// With the limit above, keeps every line that is written short enough to be read.
constexpr size_t kLongestMessage = 2000;

bool precedes_in_line(const Measurement& a, const Measurement& b) {
  const auto key = [](const Measurement& m) { return std::tuple(candidate_key(m), m.workload, m.repeat); };
  return key(a) != key(b) ? key(a) < key(b) : fingerprint(a) < fingerprint(b);
}

}  // namespace

void for_each_dump_line(const std::filesystem::path& path,
                        const std::function<void(std::string_view, DumpPosition)>& visit) {
  std::ifstream stream = open_input(path);
  const auto buffer = std::make_unique_for_overwrite<char[]>(kLongestLine + 1);
  DumpPosition position{1, 0};
  for (; stream.getline(buffer.get(), kLongestLine + 1); ++position.line) {
    const std::string_view line(buffer.get(), stream.gcount() - (stream.eof() ? 0 : 1));
    if (!trimmed(without_byte_order_mark(line)).empty()) {
      at_place(fmt::format("{}:{}", path.string(), position.line), [&] { visit(line, position); });
    }
    position.offset += stream.gcount();
  }
  if (stream.bad()) throw bad_environment("cannot read all of {}", path.string());
  if (!stream.eof()) throw bad_input("{}:{}: a line may have {} bytes", path.string(), position.line, kLongestLine);
}

size_t write_dump(const Source& source, const Sink& write) {
  size_t count = 0;
  for_each_group(source, [&](std::span<Measurement> rows) {
    for (Measurement& row : rows) row.message.resize(std::min(row.message.size(), kLongestMessage));
    std::ranges::sort(rows, precedes_in_line);
    for (size_t first = 0; first < rows.size(); first += kMostResultsPerLine) {
      write(format_dump_line(rows.subspan(first, std::min(kMostResultsPerLine, rows.size() - first))));
    }
    count += rows.size();
  });
  return count;
}

}  // namespace fftune::tool
