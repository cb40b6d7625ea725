// Flags that several commands share.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "cli/commands.hpp"
#include "rank/rank.hpp"
#include "store/catalog.hpp"

namespace fftune::tool {

/// An option whose text `parse` turns into the target's value. Its errors name the flag.
template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& parser, const std::string& flag, Target& target, Parse parse,
                        const std::string& help) {
  const auto assign = [flag, &target, parse](const std::string& text) {
    target = at_place(flag, [&] { return parse(text); });
  };
  return parser.add_option_function<std::string>(flag, assign, help);
}

/// An option that may be repeated. `assign` gets all of its values, joined by commas.
CLI::Option* add_list(CLI::App& parser, const std::string& flag, const std::function<void(const std::string&)>& assign,
                      const std::string& help);

/// Refuses an empty path, which is usually an unset variable in a script.
std::filesystem::path parse_path(std::string_view text);

CLI::Option* add_json_flag(CLI::App& parser, bool& json);
void add_database_flag(CLI::App& parser, CatalogOptions& catalog);
CLI::Option* add_cufftdx_flag(CLI::App& parser, std::optional<std::filesystem::path>& folder);

/// Refuses --cufftdx without --backend cufftdx, where it would be ignored.
void check_cufftdx_flag(const std::optional<std::filesystem::path>& folder, const RankOptions& ranking);

/// Refuses an --out that is a database, or that exists and is not a plain file.
void check_output_file(const std::filesystem::path& out, const CatalogOptions& catalog);

/// --kernel, for the commands that read what `sweep --kernel` stored.
CLI::Option* add_kernel_name_flag(CLI::App& parser, RankOptions& ranking);

/// --db and --no-shipped.
void add_catalog_flags(CLI::App& parser, CatalogOptions& catalog);

/// --workload, --tie, --smem-cap, --backend and --gpu.
void add_ranking_flags(CLI::App& parser, RankOptions& ranking, CatalogOptions& catalog);

}  // namespace fftune::tool
