#include "commands/merge.hpp"

#include "store/dump.hpp"
#include "store/dump_line.hpp"
#include "store/new_database.hpp"
#include "store/rounded_copies.hpp"
#include "store/schema.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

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

/// Wholly or not at all.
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
      for (const SizeGroup& size_group : other.size_groups()) {
        const std::vector<Measurement> measurements = other.read(size_group);
        at_place(file.string(), [&] { add(measurements); });
      }
      for (const ShardState& state : other.shards()) store.note(state);
    });
  } else {
    store.in_transaction([&] {
      RoundedCopies copies(store);
      for_each_dump_line(file, [&](std::string_view line, DumpPosition at) {
        std::vector<Measurement> measurements = parse_merged_line(line, at);
        copies.restore(measurements);
        add(measurements);
      });
    });
  }
  return merged;
}

Merged merge_into_new(const fs::path& database, const fs::path& file) {
  Merged merged;
  create_database(
      database, [&](Store& store) { merged = merge(store, file); },
      [&](const fs::path& filled) {
        Store other(database, Access::write);
        merged.added = merge(other, filled).added;
      });
  return merged;
}

}  // namespace

MergeWarnings merge_files(const fs::path& database, const std::vector<std::string>& files,
                          const std::function<void(const std::string&, const Merged&)>& merged) {
  check_keeps_results(database);
  for (const std::string& file : files) {
    if (!fs::exists(file)) throw bad_input("{} does not exist", file);
    if (exists(database) && equivalent(database, file)) throw bad_input("{} cannot be merged into itself", file);
  }
  remove_abandoned_files(database.parent_path());
  // A pipe might keep us waiting, deaf to Ctrl-C.
  std::optional<HeldInterrupts> interrupts;
  if (std::ranges::all_of(files, [](const fs::path& file) { return is_regular_file(file); })) interrupts.emplace();
  std::span<const std::string> rest = files;
  if (!rest.empty() && !exists(symlink_status(database))) {
    merged(rest.front(), merge_into_new(database, rest.front()));
    rest = rest.subspan(1);
  }
  Store store(database, Access::write);
  for (const std::string& file : rest) merged(file, merge(store, file));
  return {describe_gaps(store.shards()), store.disturbance()};
}

}  // namespace fftune::tool
