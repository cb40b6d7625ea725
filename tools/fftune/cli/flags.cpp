#include "cli/flags.hpp"

#include <set>

#include "model/quantities.hpp"
#include "user_kernel/kernel_file.hpp"
#include "workloads/workload.hpp"

namespace fftune::tool {

/// CLI11's own joining drops empty values, which are mistakes.
CLI::Option* add_list(CLI::App& parser, const std::string& flag, const std::function<void(const std::string&)>& assign,
                      const std::string& help) {
  const auto join = [assign](const CLI::results_t& values) {
    assign(fmt::to_string(fmt::join(values, ",")));
    return true;
  };
  return parser.add_option(flag, CLI::callback_t(join), help)->take_all()->type_name("LIST");
}

CLI::Option* add_json_flag(CLI::App& parser) {
  return parser.add_flag("--json")->description("Print one JSON document");
}

void add_database_flag(CLI::App& parser, CatalogOptions& catalog) {
  add_parsed(parser, "--db", catalog.database, parse_path, "The database of measurements (fftune.db)")
      ->type_name("FILE");
}

CLI::Option* add_cufftdx_flag(CLI::App& parser, std::optional<std::filesystem::path>& folder) {
  return add_parsed(parser, "--cufftdx", folder, parse_path,
                    "A MathDx root, its include or records folder, or libmathdx's folder (pip's)")
      ->type_name("DIR");
}

CLI::Option* add_kernel_name_flag(CLI::App& parser, RankOptions& ranking) {
  const auto assign = [&ranking](const std::string& text) {
    ranking.kernel = text;
    if (lowercase(text).ends_with(".json"))
      rank_by(at_place("--kernel", [&] { return read_kernel_file(text); }), ranking);
  };
  return parser.add_option_function<std::string>("--kernel", assign, "Rank by the times in this kernel of yours")
      ->type_name("NAME|FILE.json")
      ->excludes("--workload");
}

void add_no_shipped_flag(CLI::App& parser, CatalogOptions& catalog) {
  parser.add_flag_callback(
      "--no-shipped", [&catalog] { catalog.shipped = false; }, "Leave out the measurements that come with fftune");
}

void add_catalog_flags(CLI::App& parser, CatalogOptions& catalog) {
  add_database_flag(parser, catalog);
  add_no_shipped_flag(parser, catalog);
}

void add_ranking_flags(CLI::App& parser, RankOptions& ranking, CatalogOptions& catalog) {
  const auto set_workloads = [&ranking](const std::string& text) {
    ranking.workloads = at_place("--workload", [&] { return parse_set(text, parse<Workload>); });
    if (std::ranges::count(ranking.workloads, Workload::user) > 0)
      throw bad_input("--workload: for a kernel of your own, use --kernel NAME");
  };
  add_list(parser, "--workload", set_workloads,
           fmt::format("Workloads to score by ({})", fmt::join(names(or_default({})), ",")));
  add_parsed(parser, "--tie", ranking.tie, parse_percent, "Within this of the best, less shared memory wins (2%)")
      ->type_name("PERCENT");
  add_parsed(parser, "--smem-cap", ranking.cap, parse_bytes, "The budget: shared memory per block")->type_name("BYTES");
  add_parsed(parser, "--memory-price", ranking.memory_price, parse_percent, kMemoryPriceHelp)->type_name("PERCENT");
  add_parsed(parser, "--backend", ranking.backend, parse<BackendId>, backend_choices())->type_name("NAME");
  parser.add_option("--gpu", catalog.gpus, "The GPU model to rank by, where the database has several for one SM")
      ->type_name("NAME")
      ->allow_extra_args(false);
}

}  // namespace fftune::tool
