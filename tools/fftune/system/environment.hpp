// What the user's shell and its programs say of this machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace fftune::tool {

/// An empty one counts as unset.
std::optional<std::string> environment_variable(const char* name);

/// Those that a variable such as PATH lists between colons.
std::vector<std::filesystem::path> listed_paths(const char* variable);

/// What a shell command prints, without its errors. The command must hold none of the user's text.
std::string output_of(const char* command);

/// Where python3, if there is one, looks for packages.
std::vector<std::filesystem::path> python_folders();

}  // namespace fftune::tool
