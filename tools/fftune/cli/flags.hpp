// Flags that several commands share.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "backends/backend.hpp"
#include "cli/commands.hpp"
#include "sweep/settings.hpp"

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

CLI::Option* add_json_flag(CLI::App& parser);
void add_database_flag(CLI::App& parser, CatalogOptions& catalog);
CLI::Option* add_cufftdx_flag(CLI::App& parser, std::optional<std::filesystem::path>& folder);

/// --kernel, for the commands that read what `sweep --kernel` stored.
CLI::Option* add_kernel_name_flag(CLI::App& parser, RankOptions& ranking);

void add_no_shipped_flag(CLI::App& parser, CatalogOptions& catalog);

/// --db and --no-shipped.
void add_catalog_flags(CLI::App& parser, CatalogOptions& catalog);

/// --workload, --tie, --smem-cap, --backend and --gpu.
void add_ranking_flags(CLI::App& parser, RankOptions& ranking, CatalogOptions& catalog);

/// What was typed. It becomes settings only after parsing, once the --config file can be laid under it.
struct SettingFlags {
  std::optional<std::filesystem::path> config;
  std::map<std::string_view, std::string> values;
};

/// `command` is `Audience::sweep` or `Audience::bench`.
std::shared_ptr<const SettingFlags> add_setting_flags(CLI::App& parser, Audience command);

}  // namespace fftune::tool
