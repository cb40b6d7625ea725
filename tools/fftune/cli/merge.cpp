#include "store/merge.hpp"

#include <algorithm>

#include "cli/flags.hpp"
#include "model/json.hpp"
#include "system/console.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

struct MergeFlags {
  std::vector<std::string> files;
  CatalogOptions catalog;
  bool json = false;
};

Json merge_files(Store& store, const MergeFlags& flags) {
  Json files = Json::array();
  for (const std::string& file : flags.files) {
    const Merged merged = merge(store, file);
    files.push_back({{"file", file}, {"results", merged.read}, {"added", merged.added}});
    if (!flags.json) fmt::print("{}: {}, {} new\n", file, counted(merged.read, "result"), merged.added);
  }
  return files;
}

ExitCode run_merge(const MergeFlags& flags) {
  const fs::path database = flags.catalog.database_path();
  for (const std::string& file : flags.files) {
    if (!fs::exists(file)) throw bad_input("{} does not exist", file);
    if (exists(database) && equivalent(database, file)) throw bad_input("{} cannot be merged into itself", file);
  }
  // A pipe might keep us waiting, deaf to Ctrl-C.
  std::optional<HeldInterrupts> interrupts;
  if (std::ranges::all_of(flags.files, [](const fs::path& file) { return is_regular_file(file); }))
    interrupts.emplace();
  const bool is_new = !exists(symlink_status(database));
  std::optional<Store> store;
  Json files;
  try {
    files = merge_files(store.emplace(database, Access::write), flags);
  } catch (const Error&) {
    // A full disk leaves no room even for the tables.
    if (is_new && !store && exists(database) && fs::is_empty(database)) remove(database);
    if (is_new && store) store->remove_if_empty();
    throw;
  }
  std::vector<std::string> warnings = describe_gaps(store->shards());
  for (const std::string& gap : warnings) warn(fmt::format("{}: {}", database.string(), gap));
  if (const auto disturbance = store->disturbance()) warn(warnings.emplace_back(*disturbance));
  if (flags.json) print_json({{"db", database}, {"files", files}, {"warnings", warnings}});
  return ExitCode::done;
}

}  // namespace

Action declare_merge(CLI::App& parser) {
  const auto flags = std::make_shared<MergeFlags>();
  parser.add_option("files", flags->files, "Databases and JSON Lines dumps")->type_name("FILE")->required();
  add_database_flag(parser, flags->catalog);
  add_json_flag(parser, flags->json);
  parser.footer("Examples:\n  fftune merge node1.db node2.jsonl --db all.db\n  fftune merge fftune.shard-*.db");
  return [flags] { return run_merge(*flags); };
}

}  // namespace fftune::tool
