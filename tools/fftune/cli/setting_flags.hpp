// The flags of `sweep` and `bench`.
#pragma once

#include <memory>

#include "cli/commands.hpp"
#include "sweep/settings.hpp"

namespace fftune::tool {

/// What was typed. It becomes settings only after parsing, once the --config file can be laid under it.
struct SettingFlags {
  std::optional<std::filesystem::path> config;
  std::map<std::string_view, std::string> values;
  bool json = false;
};

/// `command` is `Audience::sweep` for all flags, or `sweep_and_bench` for the shared ones.
std::shared_ptr<const SettingFlags> add_setting_flags(CLI::App& parser, Audience command);

}  // namespace fftune::tool
