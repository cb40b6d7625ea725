#include "store/merge.hpp"

#include "model/error.hpp"
#include "store/dump.hpp"
#include "store/dump_line.hpp"
#include "store/schema.hpp"
#include "system/interrupts.hpp"

namespace fftune::tool {
namespace {

/// A file that fails at its first line, and names no format there, is of another kind altogether.
std::vector<Measurement> parse_merged_line(std::string_view line, DumpPosition position) {
  try {
    return parse_dump_line(line);
  } catch (const Error& error) {
    if (position.line > 1 || line.find("\"format\"") != std::string_view::npos) throw;
    throw bad_input("{}; merge reads database files, and what export --format jsonl writes", error.what());
  }
}

}  // namespace

Merged merge(Store& store, const std::filesystem::path& file) {
  Merged merged;
  const auto add = [&](const std::vector<Measurement>& measurements) {
    throw_if_interrupted();
    merged.read += measurements.size();
    merged.added += store.add(measurements);
  };
  if (is_sqlite_file(file)) {
    const Store other(file, Access::read);
    store.in_transaction([&] {
      for (const Family& family : other.families()) {
        const std::vector<Measurement> measurements = other.read(family);
        at_place(file.string(), [&] { add(measurements); });
      }
      for (const ShardState& state : other.shards()) store.note(state);
    });
  } else {
    store.in_transaction([&] {
      for_each_dump_line(file, [&](std::string_view line, DumpPosition at) { add(parse_merged_line(line, at)); });
    });
  }
  return merged;
}

}  // namespace fftune::tool
