#include "store/merge.hpp"

#include "cli/flags.hpp"
#include "model/json.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

struct MergeFlags {
  std::vector<std::string> files;
  CatalogOptions catalog;
  bool json = false;
};

ExitCode run_merge(const MergeFlags& flags) {
  const fs::path database = flags.catalog.database_path();
  for (const std::string& file : flags.files) {
    if (!fs::exists(file)) throw bad_input("{} does not exist", file);
    if (exists(database) && equivalent(database, file)) throw bad_input("{} cannot be merged into itself", file);
  }
  Store store(database, Access::write);
  Json files = Json::array();
  for (const std::string& file : flags.files) {
    const Merged merged = merge(store, file);
    files.push_back({{"file", file}, {"results", merged.read}, {"added", merged.added}});
    if (!flags.json) fmt::print("{}: {}, {} new\n", file, counted(merged.read, "result"), merged.added);
  }
  if (flags.json) print_json({{"db", database}, {"files", files}});
  return ExitCode::done;
}

}  // namespace

Action declare_merge(CLI::App& parser) {
  const auto flags = std::make_shared<MergeFlags>();
  parser.add_option("files", flags->files, "Databases and JSON Lines dumps")->type_name("FILE")->required();
  add_database_flag(parser, flags->catalog);
  add_json_flag(parser, flags->json);
  parser.footer("Example:\n  fftune merge node1.db node2.jsonl --db all.db");
  return [flags] { return run_merge(*flags); };
}

}  // namespace fftune::tool
